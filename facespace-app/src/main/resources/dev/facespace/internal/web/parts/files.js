// Files from the user: chosen, dropped or pasted. Each comes as {path, file}.
import { attempt, el, render } from '../base/dom.js';
import { icon } from '../base/icons.js';
import { button } from '../base/ui.js';

export const PICTURES = 'image/*,.pgm,.ppm,.pbm,.heic,.heif,.avif,.tif,.tiff';

const withPath = (file) => ({ path: file.webkitRelativePath || file.name, file });

/** A button that opens the file chooser, with these settings for its input. */
export function chooser(label, iconName, settings, take, kind) {
  const onchange = ({ target }) => {
    const files = [...target.files].map(withPath);
    target.value = '';
    if (files.length > 0) attempt(() => take(files));
  };
  return el(
    'span.chooser',
    button(label, iconName, ({ currentTarget }) => currentTarget.nextSibling.click(), kind),
    el('input', { type: 'file', hidden: true, onchange, ...settings }),
  );
}

async function filesIn(entry) {
  if (entry.isFile) {
    return [
      { path: entry.fullPath.slice(1), file: await new Promise((...ends) => entry.file(...ends)) },
    ];
  }
  const reader = entry.createReader();
  const found = [];
  for (let some; (some = await new Promise((...ends) => reader.readEntries(...ends))).length > 0;) {
    found.push(await Promise.all(some.map(filesIn)));
  }
  return found.flat(2);
}

async function filesOf(transfer) {
  const items = [...transfer.items].filter((item) => item.kind === 'file');
  const found = items.map((item) => {
    const entry = item.webkitGetAsEntry();
    return entry?.isDirectory ? filesIn(entry) : withPath(item.getAsFile());
  });
  return (await Promise.all(found)).flat();
}

/** Takes files that are dropped or pasted anywhere, until the page is left. */
export function acceptDrops(words, take, signal) {
  const veil = Object.assign(document.createElement('div'), { className: 'veil' });
  render(veil, el('', icon('upload'), words));
  const isFree = () => !document.querySelector('dialog');
  const receive = (transfer) =>
    attempt(async () => {
      veil.remove();
      const files = isFree() ? await filesOf(transfer) : [];
      if (files.length > 0) await take(files);
    });
  const enter = ({ dataTransfer }) =>
    isFree() &&
    !veil.isConnected &&
    dataTransfer.types.includes('Files') &&
    document.body.append(veil);
  addEventListener('dragenter', enter, { signal });
  veil.addEventListener('dragleave', () => veil.remove());
  addEventListener('drop', (event) => receive(event.dataTransfer), { signal });
  addEventListener('paste', (event) => receive(event.clipboardData), { signal });
  signal.addEventListener('abort', () => veil.remove());
}
