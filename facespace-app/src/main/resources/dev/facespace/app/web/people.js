// Everybody in the gallery.
import { get, url } from './api.js';
import { count, el, fill } from './dom.js';
import { enrol } from './enrol.js';
import { acceptDrops, chooser, PICTURES } from './files.js';
import {
  empty,
  grid,
  heading,
  link,
  nameCaption,
  personHref,
  picture,
  redrawOnChange,
} from './ui.js';

/** For a search that ignores case and accents. */
const plain = (text) =>
  text.normalize('NFD').replace(/\p{M}/gu, '').replaceAll('_', ' ').toLowerCase();

const card = ({ name, faces }) =>
  el(
    'a.tile',
    { href: personHref(name), title: name },
    picture(url('portrait', { name })),
    nameCaption(name),
    el('span.caption', count(faces, 'face')),
  );

export async function people({ signal }) {
  const read = async () => (await get('people', {}, signal)).people;
  const all = await read();
  redrawOnChange(read, all, signal);
  acceptDrops('Drop photos or a folder to add people', enrol, signal);
  const adders = [
    chooser('Add photos', 'add', { accept: PICTURES, multiple: true }, enrol, '.primary'),
    chooser('Add a folder', 'folder', { webkitdirectory: true }, enrol),
  ];
  if (all.length === 0) {
    return [
      heading('People', 'The people whom Facespace knows by name.'),
      empty(
        'people',
        'Nobody is here yet',
        'Drop in a few photos of someone, or a folder with a subfolder for each person. ' +
          'Only the faces are kept, in this gallery, and your photos are not changed.',
        adders,
        link('Use the camera', 'camera', '#/identify?camera'),
      ),
    ];
  }
  const sorted = all.toSorted((a, b) => a.name.localeCompare(b.name, undefined, { numeric: true }));
  const list = el('');
  const filter = (typed) => {
    const found = sorted.filter(({ name }) => plain(name).includes(plain(typed.trim())));
    fill(
      list,
      found.length ? grid('', found, card) : el('p.muted', `Nobody's name contains “${typed}”.`),
    );
  };
  filter('');
  const total = all.reduce((sum, { faces }) => sum + faces, 0);
  return [
    heading('People', `${count(all.length, 'person', 'people')}, ${count(total, 'face')}`, adders),
    el(
      '.toolbar',
      el('input', {
        type: 'search',
        placeholder: 'Search',
        'aria-label': 'Find a person',
        oninput: (event) => filter(event.target.value),
      }),
      link('Review mistakes', 'review', '#/review'),
    ),
    list,
  ];
}
