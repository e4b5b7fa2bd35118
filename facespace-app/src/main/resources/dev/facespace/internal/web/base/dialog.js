// Modal dialogs. Each is drawn from its own function for as long as it is open.
import { draw, el } from './dom.js';
import { button, notice } from './ui.js';

const open = [];

/**
 * Opens a dialog. `box.close(result)` and Escape close it, and `box.closed` resolves to the result.
 * `box.signal` ends with it.
 */
export function dialog(title, view, settings = {}) {
  const closing = new AbortController();
  const { promise, resolve } = Promise.withResolvers();
  const box = {
    title,
    view,
    settings,
    key: Math.random(),
    signal: closing.signal,
    closed: promise,
  };
  box.close = (result) => {
    if (closing.signal.aborted) return;
    open.splice(open.indexOf(box), 1);
    box.element?.close();
    closing.abort();
    resolve(result);
    draw();
  };
  open.push(box);
  draw();
  return box;
}

export const closeDialogs = () => open.toReversed().forEach((box) => box.close());

function show(box, element) {
  if (box.element) return;
  box.element = element;
  element.showModal();
  element.querySelector('input[autofocus]')?.select();
}

/** The open dialogs. A modal one covers the page, so the messages go inside the topmost. */
export function dialogsView(messages) {
  const draft = (box) =>
    el(
      'dialog',
      {
        key: box.key,
        'aria-label': box.title,
        onclose: () => box.close(),
        after: (element) => show(box, element),
        ...box.settings,
      },
      !box.settings.class && el('h2', box.title),
      box.view(box),
      box === open.at(-1) && messages,
    );
  return open.length > 0 ? open.map(draft) : messages;
}

/**
 * Asks in a dialog, and on a yes runs `submit(box)`, whose failure is shown in it. `content(box)`
 * gives the question. Resolves to what `submit` gave, or else true; and to nothing after a no.
 */
export function ask({ title, content, yes, danger, submit = () => true }) {
  let failure;
  const onsubmit = async () => {
    failure = undefined;
    try {
      box.close((await submit(box)) ?? true);
    } catch (error) {
      if (box.signal.aborted) throw error;
      if (error.name !== 'AbortError') failure = error.message;
    }
  };
  const box = dialog(title, () =>
    el(
      'form.stack',
      { onsubmit },
      content(box),
      failure && notice(failure),
      el(
        '.actions.end',
        button('Cancel', null, () => box.close()),
        el(`button.button${danger ? '.destroy' : '.primary'}`, yes),
      ),
    ),
  );
  return box.closed;
}

/** For a question within a question: a no leaves the outer one open. */
export async function insistOn(question) {
  if (!(await ask(question))) throw new DOMException('The user said no.', 'AbortError');
}
