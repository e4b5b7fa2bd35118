// A group of the album that has no name yet: naming, merging and ignoring it.
import { get, post } from '../base/api.js';
import { change } from '../base/change.js';
import { dialog } from '../base/dialog.js';
import { el } from '../base/dom.js';
import { live } from '../base/live.js';
import { ownerHref, personHref, replacePage } from '../base/router.js';
import { backLink, button, grid, heading, loaded } from '../base/ui.js';
import { count, titleOf } from '../base/words.js';
import { Browser } from '../parts/browse.js';
import { ownerTile } from '../parts/directory.js';
import { askForPerson } from '../parts/picker.js';

const giveName = (group) =>
  askForPerson({
    title: 'Who is this?',
    words: 'The best of these faces are enrolled, so that Facespace knows them in other photos.',
    yes: 'Save',
    submit: ({ name }) =>
      change(() => post('album/name', { group, name }).then(() => `Named the group ${name}.`), {
        next: () => personHref(name),
      }),
  });

function merge(group) {
  const memory = {};
  const join = (other) => {
    box.close();
    return change(
      () => post('album/merge', { groups: [other.group, group] }).then(() => 'Merged the groups.'),
      { next: () => ownerHref(other) },
    );
  };
  const tile = (other) =>
    ownerTile('button', { type: 'button', onclick: () => join(other) }, other);
  const choices = ({ groups }) => {
    const others = groups.filter((other) => other.group !== group);
    return others.length > 0
      ? el('.scroller', grid('.small', others, tile, memory, 'groups'))
      : el('p.muted', 'There is no other group without a name.');
  };
  const box = dialog(`Which group is also ${titleOf({ group })}?`, () =>
    el(
      '.stack',
      el('p.muted', 'To join somebody who has a name, give this group that name.'),
      loaded(directory, choices),
      el(
        '.actions.end',
        button('Cancel', null, () => box.close()),
      ),
    ),
  );
  const directory = live(() => get('directory', {}, box.signal), box.signal);
  return box.closed;
}

const ignore = (group) =>
  change(() => post('corrections/ignore', { group }).then(() => 'Ignored the group.'), {
    next: () => '#/album',
  });

export function group(context) {
  const number = Number(context.query.get('number'));
  const browser = new Browser(context, { group: number });
  const view = ({ unfiltered, faces }) => {
    if (faces[0]?.name) queueMicrotask(() => replacePage(personHref(faces[0].name)));
    return [
      heading(
        titleOf({ group: number }),
        `${count(unfiltered, 'face')}. Tick any that show somebody else.`,
        button('Give a name', 'edit', () => giveName(number), '.primary'),
        button('Merge', 'merge', () => merge(number)),
        button('Ignore all', 'hide', () => ignore(number)),
      ),
      browser.view(),
    ];
  };
  return () => [backLink('#/album'), loaded(browser.data, view)];
}
