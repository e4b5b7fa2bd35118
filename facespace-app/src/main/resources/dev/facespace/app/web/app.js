// The frame around the pages: navigation, signing in, and light or dark.
import { album } from './album.js';
import { get, request, server, url } from './api.js';
import { el, fill, icon } from './dom.js';
import { group } from './group.js';
import { identify } from './identify.js';
import { people } from './people.js';
import { person } from './person.js';
import { review } from './review.js';
import { space } from './space.js';
import { button, empty, field, form, iconButton, link, redraw, waiting } from './ui.js';
import { video } from './video.js';

const TABS = {
  people: 'People',
  identify: 'Identify',
  album: 'Album',
  video: 'Video',
  space: 'Face space',
};

/** Each page's tab, and its function from `{query, signal}` to its content. */
const PAGES = new Map([
  ['people', ['people', people]],
  ['person', ['people', person]],
  ['review', ['people', review]],
  ['identify', ['identify', identify]],
  ['album', ['album', album]],
  ['group', ['album', group]],
  ['video', ['video', video]],
  ['space', ['space', space]],
]);

const main = document.querySelector('main');
const nav = document.querySelector('nav');
const galleryName = el('span.muted');
let leaving = new AbortController();

async function show(isNew) {
  leaving.abort();
  leaving = new AbortController();
  const { signal } = leaving;
  const [name, search] = location.hash.slice(2).split('?');
  const [tab, page] = PAGES.get(name) ?? PAGES.get('people');
  fill(
    nav,
    Object.entries(TABS).map(([key, label]) =>
      el('a', { href: `#/${key}`, 'aria-current': key === tab && 'page' }, icon(key), label),
    ),
  );
  document.title = `${TABS[tab]} – Facespace`;
  if (isNew) {
    document.querySelectorAll('dialog').forEach((open) => open.close());
    fill(main, waiting('Loading…'));
  }
  const content = await load(page, new URLSearchParams(search), signal);
  if (signal.aborted) return;
  fill(main, content);
  if (isNew) scrollTo(0, 0);
  if (!document.querySelector('dialog'))
    (main.querySelector('[autofocus]') ?? main).focus({ preventScroll: true });
}

async function load(page, query, signal) {
  try {
    if (!server.gallery) Object.assign(server, await get('server', {}, signal));
    galleryName.textContent = galleryName.title = server.gallery;
    return await page({ query, signal });
  } catch (error) {
    if (error.status === 401) return signIn();
    if (error.status === 404) {
      return empty(
        'warning',
        'This is not here any more',
        error.message,
        link('See everybody', 'people', '#/people'),
      );
    }
    return empty(
      'warning',
      'This page could not be shown',
      error.message,
      button('Try again', 'refresh', redraw),
    );
  }
}

function signIn() {
  const submit = async (data) => {
    const typed = data.get('token').trim();
    const token = typed.match(/^http.*[?&]token=([\w-]+)/)?.[1] ?? typed;
    const headers = { Authorization: `Bearer ${token.replace(/[^!-~]/g, '?')}` };
    await request(url('session'), { method: 'POST', headers }).catch((error) => {
      throw error.status === 401
        ? new Error('That is not the token. Copy it again, whole.')
        : error;
    });
    history.replaceState(null, '', `/${location.hash}`);
    redraw();
  };
  const input = el('input', { type: 'password', name: 'token', required: true, autofocus: true });
  return empty(
    'lock',
    'This gallery is private',
    'Open the address that Facespace printed when it started, or paste its token here.',
    form(field('Token', input), [el('button.button.primary', 'Open the gallery')], submit),
  );
}

function switchTheme() {
  const root = document.documentElement;
  const dark = root.dataset.theme
    ? root.dataset.theme === 'dark'
    : matchMedia('(prefers-color-scheme: dark)').matches;
  localStorage.theme = root.dataset.theme = dark ? 'light' : 'dark';
}

if (localStorage.theme) document.documentElement.dataset.theme = localStorage.theme;
fill(
  document.querySelector('#about'),
  galleryName,
  iconButton('Switch between light and dark', 'theme', switchTheme),
);
document.querySelector('#skip').addEventListener('click', () => main.focus());
// A file dropped where no page takes it would otherwise replace the app.
for (const type of ['dragover', 'drop']) addEventListener(type, (event) => event.preventDefault());
addEventListener('hashchange', () => show(true));
addEventListener('redraw', () => show(false));
show(true);
