// The faces as points in a plane, with one of each person's shown as a thumbnail.
import { faceUrl } from './api.js';
import { el, fill, percent } from './dom.js';
import { picture } from './ui.js';

/** More would hide each other. */
const MOST_THUMBNAILS = 60;

const PLANES = {
  pca: [
    'Eigenfaces',
    'The two directions in which all the faces differ most, often by light and pose.',
  ],
  lda: ['Fisherfaces', 'The two directions that best tell these people apart.'],
};

/** From a face to its place along one axis, between 0 and 1. */
function scale(faces, plane, axis) {
  const valueOf = (face) => face[plane][axis] ?? 0;
  const [low, high] = [Math.min, Math.max].map((end) => end(...faces.map(valueOf)));
  return (face) => (high > low ? (valueOf(face) - low) / (high - low) : 0.5);
}

function points(faces, plane, onPick) {
  const [x, y] = [0, 1].map((axis) => scale(faces, plane, axis));
  const place = (face) => ({ left: percent(x(face)), top: percent(1 - y(face)) });
  const people = [...Map.groupBy(faces, ({ name }) => name)].sort(
    ([, a], [, b]) => b.length - a.length,
  );
  return people.map(([name, own], rank) =>
    el(
      '.person',
      own.map((face) =>
        el('span.dot', { title: name, style: place(face), onclick: () => onPick(face) }),
      ),
      rank < MOST_THUMBNAILS &&
        el(
          'button.pin',
          { type: 'button', style: place(own[0]), onclick: () => onPick(own[0]) },
          picture(faceUrl(own[0].face)),
          el('span', name),
        ),
    ),
  );
}

export function scatter(faces, onPick) {
  const [area, words, switcher] = [el(''), el('p.muted'), el('.switch')];
  const planes = Object.keys(PLANES).filter((plane) => faces[0][plane].length > 0);
  const crowded = new Set(faces.map(({ name }) => name)).size > MOST_THUMBNAILS;
  const show = (shown) => {
    fill(area, points(faces, shown, onPick));
    fill(
      words,
      PLANES[shown][1],
      ' Each dot is a face; point at a person to see theirs.',
      crowded && ` The ${MOST_THUMBNAILS} people with most faces have a thumbnail.`,
    );
    planes.forEach((plane, i) => {
      switcher.children[i].ariaPressed = plane === shown;
    });
  };
  fill(
    switcher,
    planes.map((plane) =>
      el('button', { type: 'button', onclick: () => show(plane) }, PLANES[plane][0]),
    ),
  );
  show(planes[0]);
  return el(
    'section.card.stack',
    el('.heading', el('h2', 'The people in two dimensions'), switcher),
    words,
    el('.plot', area),
  );
}
