// Everybody who has a name.
import { get, server } from '../base/api.js';
import { el } from '../base/dom.js';
import { live } from '../base/live.js';
import { empty, heading, link, loaded } from '../base/ui.js';
import { count } from '../base/words.js';
import { peopleGrid, searchField } from '../parts/directory.js';
import { enrol } from '../parts/enrol.js';
import { acceptDrops, chooser, PICTURES } from '../parts/files.js';

export function people({ memory, signal }) {
  const directory = live(() => get('directory', {}, signal), signal);
  acceptDrops('Drop photos or a folder to add people', enrol, signal);
  const adders = [
    chooser('Add photos', 'add', { accept: PICTURES, multiple: true }, enrol, '.primary'),
    chooser('Add a folder', 'folder', { webkitdirectory: true }, enrol),
  ];
  const view = ({ people, groups }) => {
    const unnamed = groups.filter(({ junk }) => !junk).length;
    const words = unnamed > 0 ? `${count(unnamed, 'group')} to name` : 'Sort the album';
    const isWorthIt = unnamed > 0 || (server.album && people.length === 0);
    const toAlbum = isWorthIt && link(words, 'album', '#/album');
    if (people.length === 0) {
      return [
        heading('People', 'The people whom Facespace knows by name.', toAlbum),
        empty(
          'people',
          'Nobody is here yet',
          'Name somebody in the album, or drop in a few photos of them, or a folder with a ' +
            'subfolder for each person. Only the faces are kept, and your photos are not changed.',
          adders,
          link('Use the camera', 'camera', '#/identify?camera'),
        ),
      ];
    }
    const total = people.reduce((sum, { faces }) => sum + faces, 0);
    return [
      heading(
        'People',
        `${count(people.length, 'person', 'people')}, ${count(total, 'face')}`,
        adders,
      ),
      el(
        '.toolbar',
        searchField(memory),
        el('.actions', toAlbum, link('Review', 'review', '#/review')),
      ),
      peopleGrid(people, memory),
    ];
  };
  return () => loaded(directory, view);
}
