// The likely mistakes in the gallery, each with its remedy.
import { faceUrl, get, post } from './api.js';
import { count, el } from './dom.js';
import { remove } from './person.js';
import {
  ask,
  backLink,
  button,
  empty,
  grid,
  heading,
  personHref,
  picture,
  redraw,
  toast,
} from './ui.js';

const merge = (name, into) =>
  ask({
    title: `Merge ${name} into ${into}?`,
    content: el('p', `All their faces will be under the name ${into}.`),
    yes: 'Merge',
    async submit() {
      await post('merge', { name, into });
      toast(`Merged ${name} into ${into}.`);
      redraw();
    },
  });

const portrait = ({ face, name, source }) =>
  el(
    'figure',
    { title: source },
    picture(faceUrl(face)),
    el('figcaption', el('a', { href: personHref(name) }, name)),
  );

const move = (face, to) => async () => {
  await post('move', { faces: [face.face], to });
  toast(`Moved the face to ${to}.`);
  redraw();
};

const removal = (face) =>
  button('Remove this face', 'remove', () => remove(face.name, [face], false), '.danger');

/** For each kind of mistake: its title, its explanation and its remedies. */
const KINDS = {
  'same-person': (face, other) => [
    'Two names, one person?',
    `${face.name} and ${other.name} look alike in most of their photos.`,
    [
      [face, other],
      [other, face],
    ].map(([stays, goes]) =>
      button(`Merge as ${stays.name}`, 'merge', () => merge(goes.name, stays.name)),
    ),
  ],
  'nearer-to-another': (face, other) => [
    'Under the wrong name?',
    `The face on the left is filed under ${face.name}, but looks more like ${other.name}.`,
    [button(`Move to ${other.name}`, 'merge', move(face, other.name)), removal(face)],
  ],
  'unlike-the-rest': (face) => [
    'Somebody else?',
    `The face on the left is filed under ${face.name}, but is unlike their other faces.`,
    removal(face),
  ],
};

function card({ kind, face, other }) {
  const [title, words, remedies] = KINDS[kind](face, other);
  return el(
    'article.card.stack',
    el('h2', title),
    el('.pair', portrait(face), portrait(other)),
    el('p.muted', words),
    el('.actions', remedies),
  );
}

export async function review({ signal }) {
  const { suspicions } = await get('check', {}, signal);
  return [
    backLink('People', '#/people'),
    heading(
      'Likely mistakes',
      suspicions.length > 0 &&
        `${count(suspicions.length, 'thing')} to look at, the surest first. Leave any that is right.`,
    ),
    suspicions.length > 0
      ? grid('.wide', suspicions, card, 30)
      : empty(
          'review',
          'Everything looks right',
          'No face seems to be under the wrong name, and no two names seem to be one person.',
        ),
  ];
}
