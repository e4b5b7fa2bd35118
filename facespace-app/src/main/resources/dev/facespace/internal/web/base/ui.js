// The parts that every page is made of.
import { el } from './dom.js';
import { icon } from './icons.js';
import { cancelJob, state } from './live.js';
import { goBack } from './router.js';

/** `kind` is '', '.primary', '.danger' or '.quiet'. */
export const button = (label, iconName, onclick, kind = '') =>
  el(`button.button${kind}`, { type: 'button', onclick }, iconName && icon(iconName), label);

export const iconButton = (label, iconName, onclick, kind = '') =>
  el(
    `button.button.quiet.square${kind}`,
    { type: 'button', title: label, 'aria-label': label, onclick },
    icon(iconName),
  );

export const link = (label, iconName, href, kind = '') =>
  el(`a.button${kind}`, { href }, iconName && icon(iconName), label);

export const backLink = (href) =>
  el('a.button.quiet.back', { href, onclick: goBack }, icon('back'), 'Back');

/** Buttons of which one is pressed. `choices` has the label of each value. */
export const switcher = (choices, chosen, choose) =>
  el(
    '.switch',
    Object.entries(choices).map(([value, label]) =>
      el(
        'button',
        { type: 'button', 'aria-pressed': value === chosen, onclick: () => void choose(value) },
        label,
      ),
    ),
  );

export const field = (label, input) => el('label.field', el('span', label), input);

/** A text field that shows and sets one property of an object. */
export const input = (owner, property, settings) =>
  el('input', {
    type: 'text',
    value: owner[property] ?? '',
    oninput: ({ target }) => void (owner[property] = target.value),
    ...settings,
  });

/** The pictures that failed to load, each with the revision at which it did. */
const broken = new Map();

/** A picture from the server. Words stand in for one that fails, until the server's state changes. */
export function picture(src, alt = '') {
  const revision = `${state.run} ${state.revision} ${state.isOnline}`;
  if (broken.get(src) === revision) return noPicture();
  const onerror = () => void broken.set(src, revision);
  return el('img', { key: src, loading: 'lazy', src, alt, draggable: 'false', onerror });
}

/** Tells the album, which may find the photo elsewhere. */
export const reportMissing = () => dispatchEvent(new Event('picturemissing'));

export const noPicture = () =>
  el(
    'span.gone',
    { after: reportMissing },
    icon('warning'),
    el('span', state.isOnline ? 'The photo has moved or gone' : 'Not loaded'),
  );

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

export const list = (lines) =>
  el(
    'ul.lines',
    lines.map((line) => el('li', line)),
  );

export const waiting = (words) => el('.waiting', { role: 'status' }, el('.spinner'), words);

/** `view(value)` once live data has come, and until then a spinner or the failure. */
export function loaded({ value, error, reload }, view, words = 'Loading…') {
  if (value) return view(value);
  if (!error) return waiting(words);
  return error.status === 404
    ? empty(
        'warning',
        'This is not here any more',
        error.message,
        link('See everybody', 'people', '#/people'),
      )
    : empty(
        'warning',
        'This could not be shown',
        error.message,
        button('Try again', 'refresh', reload),
      );
}

/** A bar with words and a Cancel button. Without a total, the end is not known. */
export const progress = (words, done, total, cancel) =>
  el(
    '.progress',
    el(
      '',
      el(
        '.spread',
        el('span', words),
        total > 0 && el('span.muted', `${Math.min(100, Math.floor((100 * done) / total))}%`),
      ),
      el('progress', {
        key: total > 0,
        'aria-label': 'Progress',
        value: total > 0 ? done / total : undefined,
      }),
    ),
    button('Cancel', null, cancel),
  );

export const jobProgress = (job, words = `${job.stage}…`) =>
  progress(state.isOnline ? words : 'Waiting for Facespace…', job.done, job.total, () =>
    cancelJob(job),
  );

/** Why a job failed, and its notes. */
export const jobTrouble = ({ message, notes, noteCount }, summary) => [
  message && notice(message),
  noteCount > 0 && el('details', el('summary', summary), list(notes)),
];

/** A grid that shows its items a page at a time. `memory[name]` holds how many. */
export function grid(kind, items, draw, memory, name, pageSize = 60) {
  const shown = memory[name] ?? pageSize;
  const grow = () => void (memory[name] = shown + pageSize);
  return el(
    '.paged',
    el(`.grid${kind}`, items.slice(0, shown).map(draw)),
    items.length > shown && button('Show more', null, grow),
  );
}
