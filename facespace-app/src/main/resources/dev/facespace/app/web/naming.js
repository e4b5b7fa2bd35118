// Settles whose name each of some new photos gets.
import { post } from './api.js';
import { count, el } from './dom.js';
import { ask, nameInput } from './ui.js';

/** Enough of a file for the server to tell whether it is a picture. */
const SIGNATURE_BYTES = 48;

/** What cameras and phones call their files. */
const NOBODY =
  /\d{3}|^(img|image|photo|picture|dsc|pxl|screenshot|download|untitled)(?!\p{L})|^\d+$/iu;

async function outline({ path, file }) {
  const start = new Uint8Array(await file.slice(0, SIGNATURE_BYTES).arrayBuffer());
  return { path, start: btoa(String.fromCharCode(...start)) };
}

/** The pictures among the files, as {file, path, name}, named as the command line would name them. */
export async function picturesAmong(files) {
  const top = files[0].path.split('/')[0];
  const folder = files.every(({ path }) => path.startsWith(`${top}/`)) ? top : '';
  const within = files.map(({ path, file }) => ({
    path: folder ? path.slice(folder.length + 1) : path,
    file,
  }));
  const { photos } = await post('names', { files: await Promise.all(within.map(outline)) });
  if (photos.length === 0)
    throw new Error('There is no photo among those files. Try JPEG or PNG pictures.');
  const byPath = new Map(within.map(({ path, file }) => [path, file]));
  return {
    folder,
    nested: photos.some(({ path }) => path.includes('/')),
    photos: photos.map(({ path, name }) => ({ file: byPath.get(path), path, name })),
  };
}

/** Asks who is in the photos. Resolves to the named photos, or to none if the user backs out. */
export async function askForNames({ folder, nested, photos }) {
  const names = [...new Set(photos.map(({ name }) => name))];
  const meaningful = !names.some((name) => NOBODY.test(name));
  const several = names.length > 1 && (nested || meaningful);
  const input = nameInput({
    value: names.length === 1 && (nested || meaningful) ? names[0] : folder,
    placeholder: 'Their name',
    'aria-label': 'Name',
    autofocus: !several,
    required: !several,
  });
  const option = (value, checked, title, detail) => {
    const onchange = () => {
      input.required = value === 'one';
    };
    return el(
      'label.option',
      el('input', { type: 'radio', name: 'who', value, checked, onchange }),
      el('.stack', el('strong', title), detail),
    );
  };
  const one = option('one', !several, 'All show the same person', input);
  input.addEventListener('input', () => {
    input.required = one.firstChild.checked = true;
  });
  const listed =
    names.slice(0, 6).join(', ') + (names.length > 6 ? ` and ${names.length - 6} more` : '');
  const options = [
    option(
      'many',
      several,
      `${count(names.length, 'person', 'people')}, named after the ${nested ? 'folders' : 'files'}`,
      el('span.muted', listed),
    ),
    one,
  ];
  let named = [];
  await ask({
    title:
      photos.length === 1
        ? 'Who is in this photo?'
        : `Who is in these ${count(photos.length, 'photo')}?`,
    content: names.length > 1 ? options : input,
    yes: photos.length === 1 ? 'Add the photo' : 'Add the photos',
    submit(data) {
      const name = data.get('name').trim();
      if (data.get('who') !== 'many' && !name) throw new Error('Type a name.');
      named = data.get('who') === 'many' ? photos : photos.map((one) => ({ ...one, name }));
    },
  });
  return named;
}
