// The parts that every page is made of.
import { get } from './api.js';
import { el, fill, icon } from './dom.js';

export function toast(message, kind = 'good') {
  const note = el(
    `.toast.${kind}`,
    icon(kind === 'good' ? 'check' : 'warning'),
    el('span', message),
  );
  fill(document.querySelector('#toasts'), note);
  setTimeout(() => note.remove(), kind === 'good' ? 4000 : 9000);
}

/** Wraps an event handler, so that a failure is shown in plain words. */
export const guarded =
  (work) =>
  async (...given) => {
    try {
      await work(...given);
    } catch (error) {
      if (error.name !== 'AbortError') toast(error.message, 'bad');
    }
  };

/** `kind` is '', '.primary', '.danger' or '.quiet'. */
export const button = (label, iconName, onclick, kind = '') =>
  el(
    `button.button${kind}`,
    { type: 'button', onclick: guarded(onclick) },
    iconName && icon(iconName),
    label,
  );

export const iconButton = (label, iconName, onclick) =>
  el(
    'button.button.quiet.square',
    { type: 'button', title: label, 'aria-label': label, onclick: guarded(onclick) },
    icon(iconName),
  );

export const link = (label, iconName, href, kind = '') =>
  el(`a.button${kind}`, { href }, iconName && icon(iconName), label);

export const backLink = (label, href) => link(label, 'back', href, '.quiet.back');

export const personHref = (name) => `#/person?${new URLSearchParams({ name })}`;

export const picture = (src, alt = '') =>
  el('img', { src, alt, loading: 'lazy', draggable: 'false' });

/** A tile's name, which may break after an underscore as it may after a space. */
export const nameCaption = (name) =>
  el(
    'strong.caption',
    name.split(/(?<=_)/).map((part) => [part, el('wbr')]),
  );

export const heading = (title, subtitle, ...actions) =>
  el(
    'header.heading',
    el('', el('h1', title), subtitle && el('p.muted', subtitle)),
    el('.actions', actions),
  );

export const empty = (iconName, title, words, ...actions) =>
  el(
    'section.empty',
    el('.emblem', icon(iconName)),
    el('h2', title),
    el('p.muted', words),
    el('.actions', actions),
  );

export const notice = (words) =>
  el('p.notice', { role: 'alert' }, icon('warning'), el('span', words));

export const waiting = (words) => el('.waiting', { role: 'status' }, el('.spinner'), words);

/** A bar with words and a Cancel button. `show` without a total means that the end is not known. */
export function progress(onCancel) {
  const words = el('span', 'Starting…');
  const share = el('span.muted');
  const bar = el('progress', { 'aria-label': 'Progress' });
  const node = el(
    '.progress',
    el('', el('.spread', words, share), bar),
    button('Cancel', null, onCancel),
  );
  node.show = (text, done, total) => {
    words.textContent = text;
    share.textContent = total > 0 ? `${Math.min(100, Math.floor((100 * done) / total))}%` : '';
    if (total > 0) bar.value = done / total;
    else bar.removeAttribute('value');
  };
  return node;
}

/** Opens a modal dialog, which is gone once it is closed. */
export function dialog(title, ...content) {
  const node = el(
    'dialog',
    { 'aria-label': title, onclose: () => node.remove() },
    el('h2', title),
    content,
  );
  document.body.append(node);
  node.showModal();
  return node;
}

/** A form whose `submit` runs once at a time, and whose failure is shown inside it. */
export function form(content, buttons, submit) {
  const failure = el('');
  const node = el(
    'form.stack',
    content,
    failure,
    buttons.length > 0 && el('.actions.end', buttons),
  );
  node.addEventListener('submit', async (event) => {
    event.preventDefault();
    if (node.ariaBusy === 'true') return;
    node.ariaBusy = 'true';
    fill(failure);
    try {
      await submit(new FormData(node));
    } catch (error) {
      fill(failure, notice(error.message));
    }
    node.ariaBusy = 'false';
  });
  return node;
}

/** Asks in a dialog, and on a yes runs `submit`. Resolves to whether that was done. */
export function ask({ title, content, yes, danger, submit = () => {} }) {
  return new Promise((resolve) => {
    const buttons = [
      button('Cancel', null, () => box.close()),
      el(`button.button${danger ? '.destroy' : '.primary'}`, yes),
    ];
    const box = dialog(
      title,
      form(content, buttons, async (data) => {
        await submit(data);
        box.close('done');
      }),
    );
    box.addEventListener('close', () => resolve(box.returnValue === 'done'));
    box.querySelector('input[autofocus]')?.select();
  });
}

/** A field for a person's name, which suggests those who are enrolled. */
export function nameInput(settings = {}) {
  const suggest = async () => {
    const { people } = await get('people');
    fill(
      document.querySelector('#names'),
      people.slice(0, 5000).map(({ name }) => el('option', { value: name })),
    );
  };
  const input = el('input', {
    type: 'text',
    name: 'name',
    list: 'names',
    required: true,
    maxlength: 200,
    autocomplete: 'off',
    ...settings,
  });
  input.addEventListener('focus', guarded(suggest), { once: true });
  return input;
}

export const field = (label, input) => el('label.field', el('span', label), input);

/** A grid that draws its items a page at a time, so that thousands stay quick. */
export function grid(kind, items, draw, pageSize = 120) {
  const list = el(`.grid${kind}`);
  const more = button('Show more', null, () => grow());
  const grow = () => {
    const from = list.children.length;
    list.append(...items.slice(from, from + pageSize).map(draw));
    more.hidden = list.children.length >= items.length;
  };
  grow();
  return el('.paged', list, more);
}

/** Face tiles that can be ticked, and a bar of `actions(ticked)` while any is. */
export function tickable(items, describe, actions) {
  const ticked = new Set();
  const bar = el('.selection', { hidden: true });
  const update = () => {
    bar.hidden = ticked.size === 0;
    fill(bar, el('strong', `${ticked.size} selected`), el('.actions', actions([...ticked])));
  };
  const tile = (item) => {
    const { src, caption } = describe(item);
    const toggle = ({ currentTarget }) => {
      if (!ticked.delete(item)) ticked.add(item);
      currentTarget.ariaPressed = ticked.has(item);
      update();
    };
    return el(
      'button.tile',
      { type: 'button', title: caption, 'aria-pressed': false, onclick: toggle },
      picture(src),
      el('span.tick', icon('check')),
      el('span.caption', caption),
    );
  };
  return [grid('.small', items, tile), bar];
}

/** Draws the present page afresh, without moving it. */
export const redraw = () => dispatchEvent(new Event('redraw'));

/** Redraws the page when `read` stops giving `shown`, as after a change from the command line. */
export function redrawOnChange(read, shown, signal) {
  const look = async () => {
    if (
      document.hidden ||
      document.querySelector('dialog, .selection:not([hidden]), main input:focus')
    )
      return;
    const now = await read().catch((error) => (error.status === 404 ? null : shown));
    if (!signal.aborted && JSON.stringify(now) !== JSON.stringify(shown)) redraw();
  };
  const timer = setInterval(look, 3000);
  signal.addEventListener('abort', () => clearInterval(timer));
}
