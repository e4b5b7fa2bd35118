// The album's folder: its people and unnamed groups, its photos, and the faces that are left over.
import { get, server } from '../base/api.js';
import { el } from '../base/dom.js';
import { isRunning, lastJob, live } from '../base/live.js';
import { href, replacePage } from '../base/router.js';
import { button, empty, grid, heading, link, loaded, switcher } from '../base/ui.js';
import { count } from '../base/words.js';
import { Browser } from '../parts/browse.js';
import { ownerLink, peopleGrid, searchField } from '../parts/directory.js';
import { scan, scanUnasked, scanView } from '../parts/scan.js';
import { showTags } from '../parts/tags.js';

const PARTS = { people: 'People', all: 'Photos', alone: 'In no group', ignored: 'Ignored' };

const NONE = {
  all: 'No photo with a face has been found so far.',
  alone: 'No face is left without a group.',
  ignored: 'No face is ignored. Those that you ignore can be brought back here.',
};

/** The named people come first, but leave room for those who still need a name. */
const NAMED_AT_FIRST = 18;

const noAlbum = () => [
  heading('Album', 'A folder of photos, sorted by person.'),
  empty(
    'album',
    'No folder has been given',
    'Facespace reads only a folder that it was started with, and never changes the photos. ' +
      'Start it again like this:',
    el('code', `facespace serve ${server.gallery} --album FOLDER`),
  ),
];

const noGroups = (faces) =>
  isRunning(lastJob('album'))
    ? empty(
        'album',
        'Sorting the photos by person',
        'The groups will show here. You can use the other pages meanwhile.',
      )
    : empty(
        'album',
        faces > 0 ? 'No groups so far' : 'No faces so far',
        'Put more photos of people into the folder, then look for new photos.',
      );

function owners({ people, groups, faces }, memory) {
  const junk = groups.filter((one) => one.junk);
  const shown = groups.filter((one) => !one.junk || memory.showsJunk);
  return el(
    '.stack.sections',
    (faces === 0 || people.length + groups.length === 0) && noGroups(faces),
    people.length > 0 &&
      el(
        'section.stack.named',
        el('.toolbar', el('h2', 'Named'), searchField(memory)),
        peopleGrid(people, memory, NAMED_AT_FIRST),
      ),
    shown.length > 0 &&
      el(
        'section.stack.unnamed',
        el('h2', 'Who are these?'),
        grid('', shown, ownerLink, memory, 'groups'),
      ),
    junk.length > 0 &&
      !memory.showsJunk &&
      el(
        '.actions',
        button(
          `Show ${count(junk.length, 'unclear group')}`,
          null,
          () => (memory.showsJunk = true),
        ),
      ),
  );
}

export function album(context) {
  if (!server.album) return noAlbum;
  const { query, memory, signal } = context;
  const part = Object.hasOwn(PARTS, query.get('among')) ? query.get('among') : 'people';
  const directory = live(() => get('directory', {}, signal), signal);
  const browser = part !== 'people' && new Browser(context, { among: part });
  if (!query.has('among')) directory.loaded.then(scanUnasked);
  return () => {
    const { faces, photos } = directory.value ?? {};
    return [
      heading(
        'Album',
        [server.album, faces > 0 && `: ${count(faces, 'face')} in ${count(photos, 'photo')}`],
        button('Look for new photos', 'refresh', scan),
        button('Tags', 'tag', showTags),
        link('Review', 'review', '#/review'),
      ),
      el(
        '.toolbar',
        switcher(PARTS, part, (among) => replacePage(href('album', { among }))),
      ),
      el('.status', scanView()),
      browser
        ? loaded(browser.data, () => browser.view(NONE[part]))
        : loaded(directory, (all) => owners(all, memory)),
    ];
  };
}
