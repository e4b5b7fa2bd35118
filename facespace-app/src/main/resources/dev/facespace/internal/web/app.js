// The frame around the pages. The whole app is drawn from its state, whenever that changes.
import { server } from './base/api.js';
import { closeDialogs, dialogsView } from './base/dialog.js';
import { el, render } from './base/dom.js';
import { keepingFocus } from './base/focus.js';
import { icon } from './base/icons.js';
import { state, sync } from './base/live.js';
import { currentPage, leavePage } from './base/router.js';
import { switchTheme } from './base/theme.js';
import { clearToast, toastView } from './base/toast.js';
import { iconButton, waiting } from './base/ui.js';
import { album } from './pages/album.js';
import { clip } from './pages/clip.js';
import { group } from './pages/group.js';
import { identify } from './pages/identify.js';
import { people } from './pages/people.js';
import { person } from './pages/person.js';
import { review } from './pages/review.js';
import { space } from './pages/space.js';
import { video } from './pages/video.js';
import { networksView } from './parts/networks.js';
import { signInView, signOut } from './parts/session.js';
import { prepareSlowPages } from './parts/slow.js';

const TABS = {
  people: 'People',
  album: 'Album',
  identify: 'Identify',
  video: 'Video',
  space: 'Face space',
};

/** Each page's tab, and its function from `{query, memory, signal}` to the one that draws it. */
const PAGES = new Map([
  ['people', ['people', people]],
  ['person', ['people', person]],
  ['review', ['people', review]],
  ['album', ['album', album]],
  ['group', ['album', group]],
  ['identify', ['identify', identify]],
  ['video', ['video', video]],
  ['clip', ['video', clip]],
  ['space', ['space', space]],
]);

function open(context) {
  const [tab, page] = PAGES.get(context.name) ?? PAGES.get('people');
  return { tab, view: page(context), key: context.name };
}

const offline = () =>
  !state.isOnline &&
  el(
    'p.offline',
    { role: 'alert' },
    icon('warning'),
    'Facespace does not answer. This page goes on when it is back.',
  );

function show(tab, content) {
  const part = (selector, ...children) => render(document.querySelector(selector), children);
  document.title = tab ? `${TABS[tab]} – Facespace` : 'Facespace';
  part(
    'nav',
    Object.entries(TABS).map(([key, label]) =>
      el('a', { href: `#/${key}`, 'aria-current': key === tab && 'page' }, icon(key), label),
    ),
  );
  part(
    '#about',
    el('span.muted', { title: tab && server.gallery }, tab && server.gallery),
    iconButton('Switch between light and dark', 'theme', switchTheme),
    tab && iconButton('Sign out', 'leave', signOut),
  );
  part('main', content);
  part('#overlays', dialogsView([offline(), toastView()]));
}

function drawApp() {
  if (state.isSignedIn) {
    const { tab, view, key } = currentPage(open);
    show(tab, [networksView(), el('', { key }, view())]);
    prepareSlowPages();
  } else {
    show(undefined, state.isSignedIn === false ? signInView() : waiting('Loading…'));
  }
}

addEventListener('draw', () => keepingFocus(drawApp));
addEventListener('navigated', closeDialogs);
addEventListener('signedout', () => {
  closeDialogs();
  clearToast();
  leavePage();
});
document.querySelector('#skip').onclick = () => document.querySelector('main').focus();
// A file dropped where no page takes it would otherwise replace the app.
for (const type of ['dragover', 'drop']) addEventListener(type, (event) => event.preventDefault());
sync();
