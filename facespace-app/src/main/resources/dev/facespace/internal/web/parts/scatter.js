// The faces as points in a plane, in the colours of the report, with a thumbnail for each person.
import { cropUrl } from '../base/api.js';
import { el } from '../base/dom.js';
import { picture, switcher } from '../base/ui.js';
import { percent } from '../base/words.js';

/** More would hide each other. */
const MOST_THUMBNAILS = 30;

const PLANES = { pca: 'Eigenfaces', lda: 'Fisherfaces' };

const MEANINGS = {
  pca: 'The two directions in which all the faces differ most, often by light and pose.',
  lda: 'The two directions that best tell these people apart.',
};

/** From a face to its place along one axis, between 0 and 1. */
function scale(faces, plane, axis) {
  const valueOf = (face) => face[plane][axis] ?? 0;
  const [low, high] = [Math.min, Math.max].map((end) => end(...faces.map(valueOf)));
  return (face) => (high > low ? (valueOf(face) - low) / (high - low) : 0.5);
}

/** The settings of an element in a person's colour. Those who share one differ in shape. */
function inked(name, colours) {
  const colour = colours.find((one) => one.name === name);
  if (!colour) return { key: name };
  const isAgain = colours.find(({ light }) => light === colour.light) !== colour;
  const style = { '--ink': `light-dark(${colour.light}, ${colour.dark})` };
  return { key: name, class: isAgain ? 'coloured again' : 'coloured', style };
}

function points({ faces, colours }, plane, onPick) {
  const [x, y] = [0, 1].map((axis) => scale(faces, plane, axis));
  const place = (face) => ({ left: percent(x(face)), top: percent(1 - y(face)) });
  const isColoured = (name) => colours.some((colour) => colour.name === name);
  const people = [...Map.groupBy(faces, ({ name }) => name)].sort(
    ([p, a], [q, b]) => isColoured(q) - isColoured(p) || b.length - a.length,
  );
  return people.map(([name, own], rank) =>
    el(
      '.person',
      inked(name, colours),
      own.map((face) =>
        el('span.dot', { title: name, style: place(face), onclick: () => onPick(face) }),
      ),
      rank < MOST_THUMBNAILS &&
        el(
          'button.pin',
          { type: 'button', style: place(own[0]), onclick: () => onPick(own[0]) },
          picture(cropUrl(own[0].face)),
          el('span', name),
        ),
    ),
  );
}

export function scatter(space, memory, onPick) {
  const planes = Object.entries(PLANES).filter(([plane]) => space.faces[0][plane].length > 0);
  const [plane] = planes.find(([one]) => one === memory.plane) ?? planes[0];
  const people = new Set(space.faces.map(({ name }) => name)).size;
  return el(
    'section.card.stack',
    el(
      '.heading',
      el('h2', 'The people in two dimensions'),
      switcher(Object.fromEntries(planes), plane, (chosen) => (memory.plane = chosen)),
    ),
    el(
      'p.muted',
      MEANINGS[plane],
      ' Each dot is a face; point at a person to see theirs.',
      space.colours.length > 0 &&
        space.colours.length < people &&
        ` The ${space.colours.length} people with the most faces are coloured.`,
    ),
    el(
      'ul.legend',
      space.colours.map(({ name }) => el('li', inked(name, space.colours), name)),
    ),
    el('.plot', el('', points(space, plane, onPick))),
  );
}
