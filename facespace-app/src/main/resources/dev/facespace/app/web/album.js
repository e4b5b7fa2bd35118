// The album's folder, sorted into a group for each person.
import { cancelJob, follow, get, post, server, url } from './api.js';
import { count, el, fill } from './dom.js';
import {
  button,
  empty,
  grid,
  guarded,
  heading,
  link,
  nameCaption,
  notice,
  picture,
  progress,
} from './ui.js';

export const titleOf = ({ group, name }) => name ?? `Person ${group}`;

export const groupHref = (group) => (group ? `#/group?number=${group}` : '#/group');

export const groupTile = (tag, settings, one) =>
  el(
    `${tag}.tile`,
    { title: titleOf(one), ...settings },
    picture(url(`album/faces/${one.cover}`)),
    nameCaption(titleOf(one)),
    el('span.caption', count(one.faces, 'face')),
  );

/** Once the user has cancelled a search, the next one waits to be asked for. */
let searchesByItself = true;

function groupsOf({ groups, alone }) {
  const section = (title, some) =>
    some.length > 0 &&
    el(
      'section.stack',
      el('h2', title),
      grid('', some, (one) => groupTile('a', { href: groupHref(one.group) }, one), 60),
    );
  return [
    section(
      'Named',
      groups.filter(({ name }) => name),
    ),
    section(
      'Who are these?',
      groups.filter(({ name }) => !name),
    ),
    alone > 0 &&
      el('.actions', link(`${count(alone, 'face')} in no group`, 'people', groupHref(null))),
  ];
}

const troubleOf = ({ message, notes, noteCount }) => [
  message && notice(message),
  noteCount > 0 &&
    el(
      'details',
      el('summary', `${count(noteCount, 'photo')} could not be read`),
      el(
        'ul.failures',
        notes.map((note) => el('li', note)),
      ),
    ),
];

export async function album({ signal }) {
  if (!server.album) {
    return [
      heading('Album', 'A folder of photos, sorted by person.'),
      empty(
        'album',
        'No folder has been given',
        'Facespace reads only a folder that it was started with, and never changes the photos. Start it again like this:',
        el('code', `facespace serve ${server.gallery} --album FOLDER`),
      ),
    ];
  }
  const [top, status, list] = [el(''), el('.stack'), el('.stack.sections')];
  let shown;
  let searching = false;
  const refresh = async () => {
    const now = await get('album', {}, signal);
    const tally = `${count(now.faces, 'face')} in ${count(now.photos, 'photo')}`;
    fill(
      top,
      heading(
        'Album',
        [`The folder “${server.album}”`, now.faces > 0 && `: ${tally}`],
        button('Look for new photos', 'refresh', search),
      ),
    );
    if (now.faces === 0) {
      fill(
        list,
        searching
          ? empty(
              'album',
              'Sorting the photos by person',
              'The groups will show here. You can use the other pages meanwhile.',
            )
          : empty(
              'album',
              'No faces so far',
              'Put some photos of people into the folder, then look for new photos.',
            ),
      );
    } else if (JSON.stringify(now) !== shown) {
      fill(list, groupsOf(now));
    }
    shown = JSON.stringify(now);
  };
  const search = async () => {
    if (searching) return;
    searching = true;
    try {
      const { job } = await post('album/update', {}, signal);
      const bar = progress(() => cancelJob(job));
      fill(status, el('.card.floating', bar));
      await refresh();
      const ended = await follow(
        job,
        ({ stage, done, total }) => bar.show(`${stage}…`, done, total),
        signal,
      );
      searchesByItself = ended.state !== 'cancelled';
      fill(
        status,
        troubleOf(ended),
        !searchesByItself && el('p.muted', 'Stopped. The next search goes on from here.'),
      );
    } finally {
      searching = false;
      status.querySelector('.floating')?.remove();
    }
    await refresh();
  };
  await refresh();
  if (searchesByItself) guarded(search)();
  return [top, el('.stack', status, list)];
}
