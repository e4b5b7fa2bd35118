// Likely mistakes with their remedies, and the album's questions, each to be settled in a click.
import { faceUrl, get, post } from '../base/api.js';
import { change } from '../base/change.js';
import { el } from '../base/dom.js';
import { live } from '../base/live.js';
import { ownerHref } from '../base/router.js';
import { backLink, button, empty, grid, heading, loaded, picture, waiting } from '../base/ui.js';
import { count, titleOf } from '../base/words.js';
import { merge, moveTo } from '../parts/correct.js';
import { openViewer } from '../parts/viewer.js';

const CARDS_A_PAGE = 12;

const portrait = (face) =>
  el(
    'figure',
    el(
      'button.bare',
      { type: 'button', 'aria-label': `Open ${face.file}`, onclick: () => openViewer(face) },
      picture(faceUrl(face.id)),
    ),
    el(
      'figcaption',
      face.name || face.group ? el('a', { href: ownerHref(face) }, titleOf(face)) : titleOf(face),
    ),
  );

const card = ({ face, other }, title, words, remedies) =>
  el(
    'article.card.stack',
    { key: face.id },
    el('h3', title),
    el('.pair', portrait(face), portrait(other)),
    words && el('p.muted', words),
    el('.actions', remedies),
  );

const settle = (label, iconName, path, body, words, kind) =>
  button(label, iconName, () => change(() => post(path, body).then(() => words)), kind);

const keep = (face) =>
  settle(
    'This is right',
    'check',
    'corrections/vouch',
    { face: face.id },
    `The face stays with ${face.name}.`,
  );

const reject = ({ id, name }) =>
  settle(
    `Not ${name}`,
    'close',
    'corrections/reject',
    { faces: [id] },
    `Took the face from ${name}.`,
  );

/** For each kind of mistake: its title, its explanation and its remedies. */
const MISTAKES = {
  'same-person': (face, other) => [
    'Two names, one person?',
    `${face.name} and ${other.name} look alike in most of their photos.`,
    [
      button(`Merge as ${face.name}`, 'merge', () => merge(other.name, face.name)),
      button(`Merge as ${other.name}`, 'merge', () => merge(face.name, other.name)),
      settle(
        'They are two people',
        'close',
        'corrections/vouch',
        { face: face.id, not: other.name },
        `${face.name} and ${other.name} stay two people.`,
      ),
    ],
  ],
  'nearer-to-another': (face, other) => [
    'Under the wrong name?',
    `The face on the left is filed under ${face.name}, but looks more like ${other.name}.`,
    [
      button(`Move to ${other.name}`, 'merge', () => moveTo([face], other.name), '.primary'),
      keep(face),
      reject(face),
    ],
  ],
  'unlike-the-rest': (face) => [
    'Somebody else?',
    `The face on the left is filed under ${face.name}, but is unlike their other faces.`,
    [keep(face), reject(face)],
  ],
};

const mistake = (one) => card(one, ...MISTAKES[one.kind](one.face, one.other));

function question(one) {
  const { face, other, faces } = one;
  const answer = (label, iconName, same, words, kind) =>
    settle(label, iconName, 'album/answer', { face: face.id, other: other.id, same }, words, kind);
  const these = faces > 1 ? count(faces, 'face') : 'the face';
  return card(
    one,
    other.name ? `Is this ${other.name}?` : 'The same person?',
    faces > 1 && `The answer holds for the ${faces} faces of the group on the left.`,
    [
      answer('Yes', 'check', true, `Moved ${these} to ${titleOf(other)}.`, '.primary'),
      answer('No', 'close', false, `Kept ${these} apart from ${titleOf(other)}.`),
    ],
  );
}

export function review({ memory, signal }) {
  const data = live(() => get('review', {}, signal), signal);
  /** Cards keep the order in which they came, so that none moves under the pointer. */
  const ranks = (memory.ranks ??= new Map());
  const section = (name, title, cards, draw) => {
    cards.forEach(({ face }) => ranks.has(face.id) || ranks.set(face.id, ranks.size));
    const sorted = cards.toSorted((a, b) => ranks.get(a.face.id) - ranks.get(b.face.id));
    return (
      cards.length > 0 &&
      el(
        'section.stack',
        { key: name, class: name },
        el('h2', title),
        grid('.wide', sorted, draw, memory, name, CARDS_A_PAGE),
      )
    );
  };
  const nothing = (isCurrent) =>
    isCurrent
      ? empty(
          'review',
          'Everything looks right',
          'No face seems to be under the wrong name, and the album has no questions.',
        )
      : waiting('Comparing the faces…');
  return () => [
    backLink('#/people'),
    heading('Review', 'What Facespace is unsure of, the likeliest first.'),
    loaded(data, ({ mistakes, questions, current }) =>
      mistakes.length + questions.length === 0
        ? nothing(current)
        : el(
            '.stack.sections',
            section('mistakes', 'Likely mistakes', mistakes, mistake),
            section('questions', 'Suggestions', questions, question),
          ),
    ),
  ];
}
