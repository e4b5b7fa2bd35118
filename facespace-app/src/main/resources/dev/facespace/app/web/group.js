// One group of the album, or the faces in none: naming, merging and splitting.
import { groupHref, groupTile, titleOf } from './album.js';
import { get, post, url } from './api.js';
import { count, el } from './dom.js';
import { fileName } from './person.js';
import {
  ask,
  backLink,
  button,
  dialog,
  field,
  grid,
  guarded,
  heading,
  nameInput,
  redraw,
  tickable,
  toast,
} from './ui.js';

function goTo(href, message) {
  toast(message);
  if (location.hash === href) redraw();
  else location.replace(href);
}

const idsOf = (faces) => faces.map(({ face }) => face);

/** `whom` is {group} or {faces}; `next` gives the page to go on to. */
const giveName = (whom, present, next) =>
  ask({
    title: 'Who is this?',
    content: [
      field('Name', nameInput({ value: present, autofocus: true })),
      el(
        'p.muted',
        present
          ? `A new name renames ${present} everywhere. An existing one gives that person these faces.`
          : 'The best of these faces are enrolled, so that Facespace knows them in other photos too.',
      ),
    ],
    yes: 'Save the name',
    async submit(data) {
      const answer = await post('album/name', { ...whom, name: data.get('name') });
      goTo(next(answer), `Named ${answer.name}.`);
    },
  });

async function merge(own) {
  const others = (await get('album')).groups.filter(({ group }) => group !== own.group);
  const join = async (other) => {
    await post('album/merge', { groups: [other.group, own.group] });
    goTo(groupHref(other.group), 'Merged the two groups.');
  };
  const box = dialog(
    `Which group is also ${titleOf(own)}?`,
    el(
      '.stack',
      others.length > 0
        ? el(
            '.scroller',
            grid(
              '.small',
              others,
              (other) =>
                groupTile(
                  'button',
                  {
                    type: 'button',
                    onclick: guarded(() => join(other).finally(() => box.close())),
                  },
                  other,
                ),
              60,
            ),
          )
        : el('p.muted', 'There is no other group.'),
      el(
        '.actions.end',
        button('Cancel', null, () => box.close()),
      ),
    ),
  );
}

function showPhoto({ face, file }) {
  const box = dialog(
    fileName(file),
    el(
      '.stack',
      el('img.whole', { src: url(`album/faces/${face}/photo`), alt: 'The whole photo' }),
      el('p.muted.fine', file),
      el(
        '.actions.end',
        button('Close', null, () => box.close()),
      ),
    ),
  );
}

export async function group({ query, signal }) {
  const number = query.get('number');
  const { faces } = await get('album/faces', { group: number }, signal);
  const [own] = faces;
  // A group of one is no group, so its page is gone.
  const after = (ticked) =>
    number && faces.length - ticked.length < 2 ? '#/album' : groupHref(number);
  const correct = (path, ticked, words) => async () => {
    await post(path, { faces: idsOf(ticked) });
    goTo(after(ticked), `${count(ticked.length, 'face')} ${words}`);
  };
  const actions = (ticked) => [
    ticked.length === 1 && button('See the photo', 'album', () => showPhoto(ticked[0])),
    button('Name', 'edit', () => giveName({ faces: idsOf(ticked) }, null, () => after(ticked))),
    ticked.length > 1 &&
      button(
        number ? 'Split off' : 'Make a group',
        'split',
        correct('album/split', ticked, 'now form a group of their own.'),
      ),
    number &&
      button(
        'Not this person',
        'close',
        correct('album/reject', ticked, 'left the group.'),
        '.danger',
      ),
  ];
  return [
    backLink('Album', '#/album'),
    number
      ? heading(
          titleOf(own),
          `${count(faces.length, 'face')}. Select any that show somebody else.`,
          button(
            own.name ? 'Change the name' : 'Give a name',
            'edit',
            () => giveName({ group: own.group }, own.name, (answer) => groupHref(answer.group)),
            '.primary',
          ),
          button('Merge', 'merge', () => merge(own)),
        )
      : heading(
          'Faces in no group',
          `${count(faces.length, 'face')} that matched no other clearly. Select some to name them.`,
        ),
    tickable(
      faces,
      ({ face, file, name }) => ({
        src: url(`album/faces/${face}`),
        caption: (!number && name) || fileName(file),
      }),
      actions,
    ),
  ];
}
