// One person's faces, and what can be done to them.
import { faceUrl, get, post, server } from './api.js';
import { count, el } from './dom.js';
import { enrol } from './enrol.js';
import { acceptDrops, chooser, PICTURES } from './files.js';
import {
  ask,
  backLink,
  button,
  field,
  heading,
  nameInput,
  personHref,
  redraw,
  redrawOnChange,
  tickable,
  toast,
} from './ui.js';

export const fileName = (path) => path.split(/[\\/]/).pop();

export async function person({ query, signal }) {
  const read = async () => (await get('faces', { name: query.get('name') }, signal)).faces;
  const faces = await read();
  const name = faces[0]?.name ?? query.get('name');
  redrawOnChange(read, faces, signal);
  const add = (files) => enrol(files, name);
  acceptDrops(`Drop photos of ${name}`, add, signal);
  return [
    backLink('People', '#/people'),
    heading(
      name,
      `${count(faces.length, 'face')}. Select any that should not be here.`,
      chooser('Add photos', 'add', { accept: PICTURES, multiple: true }, add, '.primary'),
      button('Rename', 'edit', () => rename(name)),
      button('Merge', 'merge', () => merge(name)),
      button('Forget', 'remove', () => forget(name, faces.length), '.danger'),
    ),
    tickable(
      faces,
      ({ face, source }) => ({ src: faceUrl(face), caption: fileName(source) || `Face ${face}` }),
      (ticked) =>
        button(
          'Remove',
          'remove',
          () => remove(name, ticked, ticked.length === faces.length),
          '.danger',
        ),
    ),
  ];
}

/** Goes on to another page, leaving no way back to a name that is gone. */
function leaveFor(href, message) {
  location.replace(href);
  toast(message);
}

const rename = (name) =>
  ask({
    title: `Rename ${name}`,
    content: field('New name', nameInput({ value: name, list: null, autofocus: true })),
    yes: 'Rename',
    async submit(data) {
      await post('rename', { name, to: data.get('name') });
      leaveFor(personHref(data.get('name')), `Renamed ${name} to ${data.get('name')}.`);
    },
  });

const merge = (name) =>
  ask({
    title: `Merge ${name} into someone else`,
    content: [
      el(
        'p.muted',
        `For one person under two names. The faces of ${name} move to the name that you give here.`,
      ),
      field('The name that stays', nameInput({ autofocus: true })),
    ],
    yes: 'Merge',
    async submit(data) {
      const into = data.get('name');
      await post('merge', { name, into }).catch((error) => {
        throw error.status === 404
          ? new Error(`Nobody is named ${into}. Pick a name from the list, or use Rename.`)
          : error;
      });
      leaveFor(personHref(into), `Merged ${name} into ${into}.`);
    },
  });

const forget = (name, faces) =>
  ask({
    title: `Forget ${name}?`,
    content: [
      el(
        'p',
        `This erases the name and ${count(faces, 'face')} from the gallery, and cannot be undone. Your photos stay as they are.`,
      ),
      server.fixedModel &&
        el('p.muted', 'This gallery has a fixed model, which keeps whatever it was trained on.'),
    ],
    yes: 'Forget',
    danger: true,
    async submit() {
      await post('forget', { name });
      leaveFor('#/people', `Forgot ${name}.`);
    },
  });

export const remove = (name, faces, areAll) =>
  ask({
    title: `Remove ${count(faces.length, 'face')} of ${name}?`,
    content: el(
      'p',
      areAll
        ? `No face of ${name} will be left, so the name goes too, unless the album has confirmed faces of theirs.`
        : 'Your photos stay as they are.',
    ),
    yes: 'Remove',
    danger: true,
    async submit() {
      await post('remove', { faces: faces.map(({ face }) => face) });
      toast(`Removed ${count(faces.length, 'face')}.`);
      if (areAll) location.replace('#/people');
      else redraw();
    },
  });
