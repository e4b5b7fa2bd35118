// The corrections that every page offers for faces, and for two names of one person.
import { post } from '../base/api.js';
import { change } from '../base/change.js';
import { insistOn } from '../base/dialog.js';
import { el } from '../base/dom.js';
import { button } from '../base/ui.js';
import { count } from '../base/words.js';
import { askForPerson } from './picker.js';

const these = (faces) => (faces.length === 1 ? 'the face' : count(faces.length, 'face'));

/** Each face has an `id`, as /api/photos gives it. */
const correct = (path, faces, words, more = {}) =>
  change(async () => {
    await post(path, { faces: faces.map(({ id }) => id), ...more });
    return words;
  });

export const moveTo = (faces, name) =>
  correct('corrections/name', faces, `Moved ${these(faces)} to ${name}.`, { name });

/** The buttons for some faces, which the user has selected or is looking at. */
export function faceActions(faces) {
  const owners = new Set(faces.map(({ name, group }) => name ?? group));
  const name = owners.size === 1 && faces[0].name;
  const isIgnored = faces.some(({ ignored }) => ignored);
  const choose = () =>
    askForPerson({
      title: faces.length === 1 ? 'Who is this?' : `Who is in these ${faces.length} faces?`,
      yes: 'Save',
      submit: (choice) => moveTo(faces, choice.name),
    });
  const correction = (label, iconName, ...what) => button(label, iconName, () => correct(...what));
  return [
    button(name ? 'Move to…' : 'Name…', 'edit', choose),
    !owners.has(null) &&
      correction(
        name ? `Not ${name}` : 'Not this person',
        'close',
        'corrections/reject',
        faces,
        `Took ${these(faces)} from ${name || 'that person'}.`,
      ),
    name &&
      faces.some(({ confirmed }) => !confirmed) &&
      correction(
        'This is right',
        'check',
        'corrections/name',
        faces,
        `Confirmed ${these(faces)}.`,
        {
          name,
        },
      ),
    faces.every(({ inAlbum }) => inAlbum) &&
      (faces.length > 1 || isIgnored) &&
      correction(
        faces.length > 1 ? 'Make a group' : 'Bring back',
        'split',
        'album/split',
        faces,
        faces.length > 1 ? `Made a group of ${these(faces)}.` : 'Brought the face back.',
      ),
    !isIgnored &&
      correction('Ignore', 'hide', 'corrections/ignore', faces, `Ignored ${these(faces)}.`),
  ];
}

/** Joins two named people, once the user has said yes. */
export const merge = (name, into, next) =>
  insistOn({
    title: `Merge ${name} into ${into}?`,
    content: () => el('p', `They become one person, and all their faces go by the name ${into}.`),
    yes: 'Merge',
    submit: () =>
      change(() => post('merge', { name, into }).then(() => `Merged ${name} into ${into}.`), {
        next,
      }),
  });
