// Which page is shown. Each entry of the browser's history remembers where the user was on it.
import { search } from './api.js';
import { draw } from './dom.js';
import { allLoaded } from './live.js';

/** By the entries' ids: the page's own `memory`, its scroll position and its focused link. */
const places = new Map();

const main = document.querySelector('main');
let current;

export const href = (page, query = {}) => `#/${page}${search(query)}`;

export const personHref = (name) => href('person', { name });

/** The page of a face's person or group. */
export const ownerHref = ({ name, group }) =>
  name ? personHref(name) : href('group', { number: group });

/** The present page, which `open({name, query, memory, signal})` makes if there is none. */
export function currentPage(open) {
  if (!current) {
    const [name, query] = location.hash.slice(2).split('?');
    const leaving = new AbortController();
    const place = places.get(history.state.id) ?? { memory: {}, scroll: 0 };
    places.set(history.state.id, place);
    const { signal } = leaving;
    const page = open({ name, query: new URLSearchParams(query), memory: place.memory, signal });
    current = { page, place, leaving };
    allLoaded().then(() => requestAnimationFrame(() => signal.aborted || returnTo(place)));
  }
  return current.page;
}

function returnTo({ scroll, link }) {
  scrollTo(0, scroll);
  if (document.activeElement !== main) return;
  [...main.querySelectorAll('a')].find((one) => one.hash === link)?.focus({ preventScroll: true });
}

export function leavePage() {
  if (!current) return;
  Object.assign(current.place, { scroll: scrollY, link: document.activeElement.hash });
  current.leaving.abort();
  current = undefined;
}

const newEntry = (hasPrevious) => ({ id: Math.random(), hasPrevious });

/** Shows another page in place of this one, leaving no way back to a name that is gone. */
export function replacePage(address) {
  history.replaceState(newEntry(history.state.hasPrevious), '', address);
  leavePage();
  draw();
}

/** Writes the present page's settings into its address. */
export const setAddress = (address) => history.replaceState(history.state, '', address);

/** For a link to the page above. It goes back instead, if the user came from within the app. */
export function goBack(event) {
  if (!history.state.hasPrevious) return;
  event.preventDefault();
  history.back();
}

history.scrollRestoration = 'manual';
history.replaceState(history.state ?? newEntry(false), '');
addEventListener('popstate', () => {
  if (!history.state) history.replaceState(newEntry(true), '');
  leavePage();
  dispatchEvent(new Event('navigated'));
  main.focus({ preventScroll: true });
  draw();
});
