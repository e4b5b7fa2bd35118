// Settles whose name each of some new photos gets.
import { get, post } from '../base/api.js';
import { ask } from '../base/dialog.js';
import { el } from '../base/dom.js';
import { notice } from '../base/ui.js';
import { count, plain } from '../base/words.js';
import { NamePicker } from './picker.js';

/** Enough of a file for the server to tell whether it is a picture. */
const SIGNATURE_BYTES = 48;

const MOST_LISTED = 6;

/** What cameras and phones call their files. */
const NOBODY =
  /\d{3}|^(img|image|photo|picture|dsc|pxl|screenshot|download|untitled)(?!\p{L})|^\d+$/iu;

async function outline({ path, file }) {
  const start = new Uint8Array(await file.slice(0, SIGNATURE_BYTES).arrayBuffer());
  return { path, start: btoa(String.fromCharCode(...start)) };
}

/** The folder that holds all of the files, or ''. */
function commonFolder(files) {
  const top = files[0].path.split('/')[0];
  return files.every(({ path }) => path.startsWith(`${top}/`)) ? top : '';
}

/** The pictures among the files, as {file, path, name}, named as the command line would name them. */
export async function picturesAmong(files) {
  const folder = commonFolder(files);
  const within = files.map(({ path, file }) => ({
    path: folder ? path.slice(folder.length + 1) : path,
    file,
  }));
  const outlines = await Promise.all(within.map(outline));
  const { photos, notes } = await post('names', { folder, files: outlines });
  if (photos.length === 0) {
    throw new Error('There is no photo among those files. Try JPEG or PNG pictures.');
  }
  const byPath = Map.groupBy(within, ({ path }) => path);
  return {
    folder,
    notes,
    nested: photos.some(({ path }) => path.includes('/')),
    photos: photos.flatMap(({ path, name }) => byPath.get(path).map((one) => ({ ...one, name }))),
  };
}

const namesOf = (photos) => [...new Set(photos.map(({ name }) => name))];

const listed = (names) =>
  names.slice(0, MOST_LISTED).join(', ') +
  (names.length > MOST_LISTED ? ` and ${names.length - MOST_LISTED} more` : '');

/** A folder that holds only one other may have been chosen one level too high. */
async function likeliestReading(found) {
  const inner = commonFolder(found.photos) && (await picturesAmong(found.photos));
  if (!inner?.nested) return found;
  const deepest = await likeliestReading(inner);
  return namesOf(deepest.photos).length > 1 ? deepest : found;
}

/** The names that somebody has in another spelling, each with that spelling. */
async function respellings(names) {
  const known = (await get('directory')).people.map(({ name }) => name);
  const byPlain = new Map(known.map((name) => [plain(name), name]));
  return new Map(
    names
      .filter((name) => !known.includes(name) && byPlain.has(plain(name)))
      .map((name) => [name, byPlain.get(plain(name))]),
  );
}

/** Asks who is in the photos. Resolves to the named photos, or to none if the user backs out. */
export async function askForNames(found) {
  const { folder, nested, photos } = await likeliestReading(found);
  const names = namesOf(photos);
  const spellings = await respellings(names);
  const isTelling = nested || !names.some((name) => NOBODY.test(name));
  const typed = names.length === 1 && isTelling ? names[0] : folder;
  let [areSeveral, respells, picker] = [names.length > 1 && isTelling, true];
  const option = (value, title, ...detail) =>
    el(
      '.option',
      el(
        'label.check',
        el('input', {
          type: 'radio',
          name: 'who',
          checked: areSeveral === value,
          onchange: () => (areSeveral = value),
        }),
        el('strong', title),
      ),
      areSeveral === value && detail,
    );
  const several = () =>
    option(
      true,
      `${count(names.length, 'person', 'people')}, named after the ${nested ? 'folders' : 'files'}` +
        (folder && ` in ${folder}`),
      el('p.muted', listed(names)),
      spellings.size > 0 &&
        el(
          'label.check',
          el('input', {
            type: 'checkbox',
            checked: respells,
            onchange: () => (respells = !respells),
          }),
          `Add to those who are here already: ${listed([...spellings.values()])}`,
        ),
    );
  const named = await ask({
    title:
      photos.length === 1 ? 'Who is in this photo?' : `Who is in these ${photos.length} photos?`,
    content({ signal }) {
      picker ??= new NamePicker(signal, { typed });
      return [
        found.notes.map((note) =>
          notice(folder === found.folder ? note : `${note} The first choice below does that.`),
        ),
        names.length > 1
          ? [several(), option(false, 'All show the same person', picker.view())]
          : picker.view(),
      ];
    },
    yes: photos.length === 1 ? 'Add the photo' : 'Add the photos',
    async submit() {
      const chosen = !areSeveral && (await picker.choice()).name;
      const nameOf = (one) => chosen || (respells && spellings.get(one.name)) || one.name;
      return photos.map((one) => ({ ...one, name: nameOf(one) }));
    },
  });
  return named ?? [];
}
