// What Facespace makes of one face: the candidates, the nearest enrolled photo and the reason.
import { cropUrl } from '../base/api.js';
import { el } from '../base/dom.js';
import { personHref } from '../base/router.js';
import { button, picture } from '../base/ui.js';
import { labelOf } from '../base/words.js';
import { askForPerson } from './picker.js';
import { openEnrolled } from './viewer.js';

function headline({ verdict, candidates, strangerChance }) {
  if (candidates.length === 0)
    return 'Give this face a name, and Facespace will know it next time.';
  if (verdict === 'unknown') return 'Nobody in the gallery is alike enough.';
  if (verdict === 'not-a-face') return 'This looks too little like the enrolled faces.';
  if (strangerChance === undefined) return 'This is the closest match.';
  if (strangerChance < 1e-4) return 'Fewer than 1 stranger in 10,000 would match this well.';
  return `About 1 stranger in ${Number((1 / strangerChance).toPrecision(2)).toLocaleString('en')} would match this well.`;
}

const enrolledFace = ({ face, name }) =>
  el(
    'button.bare',
    {
      type: 'button',
      'aria-label': `Open this face of ${name}`,
      onclick: () => openEnrolled(face),
    },
    picture(cropUrl(face)),
  );

const candidateRow = (candidate) =>
  el(
    'li',
    enrolledFace(candidate),
    el('a', { href: personHref(candidate.name) }, candidate.name),
    el(
      'span.muted',
      { title: 'The score: higher is more alike' },
      candidate.score.toFixed(Math.abs(candidate.score) < 100 ? 3 : 0),
    ),
  );

/** `enrolAs(name)` adds the face to the gallery, or moves it if it is there. */
export function verdictCard(found, cutOut, enrolAs) {
  const [best] = found.candidates;
  const choose = () =>
    askForPerson({ title: 'Who is this?', yes: 'Save', submit: ({ name }) => enrolAs(name) });
  return el(
    'section.card.stack.verdict',
    el('', el('h2', labelOf(found)), el('p.muted', headline(found))),
    el(
      '.pair',
      el('figure', cutOut, el('figcaption', 'This face')),
      best &&
        el(
          'figure',
          { title: found.nearest },
          enrolledFace(best),
          el('figcaption', `Nearest: ${best.name}`),
        ),
    ),
    el(
      '.actions',
      found.name
        ? [
            button(`Add to ${found.name}`, 'add', () => enrolAs(found.name)),
            button(`Not ${found.name}?`, 'edit', choose),
          ]
        : button('Name…', 'edit', choose, '.primary'),
    ),
    best && el('', el('h3', 'Most alike'), el('ol.candidates', found.candidates.map(candidateRow))),
    best && found.reason && el('', el('h3', 'Why no name'), el('p.muted.fine', found.reason)),
  );
}
