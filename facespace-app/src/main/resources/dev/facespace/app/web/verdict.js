// What Facespace makes of one face: the candidates, the nearest enrolled photo and the reason.
import { faceUrl } from './api.js';
import { el } from './dom.js';
import { button, field, form, nameInput, personHref, picture } from './ui.js';

export const labelOf = ({ verdict, name }) =>
  name ?? (verdict === 'not-a-face' ? 'Not a face' : 'Unknown');

function headline({ verdict, candidates, strangerChance }) {
  if (candidates.length === 0)
    return 'Give this face a name, and Facespace will know it next time.';
  if (verdict === 'unknown') return 'Nobody in the gallery is alike enough.';
  if (verdict === 'not-a-face') return 'This looks too little like the enrolled faces.';
  if (strangerChance === undefined) return 'This is the closest match.';
  if (strangerChance < 1e-4) return 'Fewer than 1 stranger in 10,000 would match this well.';
  return `About 1 stranger in ${Number((1 / strangerChance).toPrecision(2)).toLocaleString('en')} would match this well.`;
}

const candidateRow = ({ name, score, face }) =>
  el(
    'li',
    picture(faceUrl(face)),
    el('a', { href: personHref(name) }, name),
    el(
      'span.muted',
      { title: 'The score: higher is more alike' },
      score.toFixed(Math.abs(score) < 100 ? 3 : 0),
    ),
  );

/** `enrolAs(name)` adds the face to the gallery. */
export function verdictCard(found, cutOut, enrolAs) {
  const [best] = found.candidates;
  const naming = (label) =>
    form(
      el(
        '.inline',
        field(label, nameInput({ placeholder: 'Their name' })),
        el('button.button.primary', 'Enrol'),
      ),
      [],
      (data) => enrolAs(data.get('name')),
    );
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
          picture(faceUrl(best.face)),
          el('figcaption', `Nearest: ${best.name}`),
        ),
    ),
    !found.name && naming('Who is this?'),
    best && el('', el('h3', 'Most alike'), el('ol.candidates', found.candidates.map(candidateRow))),
    best && found.reason && el('', el('h3', 'Why no name'), el('p.muted.fine', found.reason)),
    found.name && [
      button(`Add this face to ${found.name}`, 'add', () => enrolAs(found.name)),
      el('details', el('summary', `Not ${found.name}?`), naming('Who is it?')),
    ],
  );
}
