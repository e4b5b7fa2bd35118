// The one passing message at the foot of the window.
import { attempt, draw, el } from './dom.js';
import { icon } from './icons.js';
import { button, iconButton } from './ui.js';

const MILLISECONDS = { good: 5000, bad: 10_000, withUndo: 30_000 };

let shown;
let timer;

function show(note, milliseconds) {
  shown = note;
  clearTimeout(timer);
  if (note) timer = setTimeout(clearToast, milliseconds);
  draw();
}

export const clearToast = () => show(undefined);

/** `undo` is `{isPossible(), run()}`. */
export const toast = (words, undo) =>
  show({ words, undo }, undo ? MILLISECONDS.withUndo : MILLISECONDS.good);

const undoOnOffer = () => shown?.undo?.isPossible() && shown.undo;

function undoNow() {
  const undo = undoOnOffer();
  clearToast();
  return undo && undo.run();
}

export const toastView = () =>
  el(
    '.toasts',
    { role: 'status' },
    shown &&
      el(
        '.toast',
        { class: shown.isBad && 'bad' },
        icon(shown.isBad ? 'warning' : 'check'),
        el('span', shown.words),
        undoOnOffer() && button('Undo', 'undo', undoNow, '.quiet'),
        iconButton('Dismiss', 'close', clearToast),
      ),
  );

addEventListener('failure', ({ detail }) => {
  if (detail.status !== 401) show({ words: detail.message, isBad: true }, MILLISECONDS.bad);
});
addEventListener('keydown', (event) => {
  const isUndo = event.key === 'z' && (event.ctrlKey || event.metaKey);
  if (isUndo && undoOnOffer() && !event.target.matches('input')) attempt(undoNow);
});
