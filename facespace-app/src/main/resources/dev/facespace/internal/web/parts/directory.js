// The people and the unnamed groups as tiles, which the People and Album pages share.
import { faceUrl } from '../base/api.js';
import { el } from '../base/dom.js';
import { icon } from '../base/icons.js';
import { ownerHref } from '../base/router.js';
import { grid, input, nameCaption, picture } from '../base/ui.js';
import { count, plain, titleOf } from '../base/words.js';

const BY_NAME = new Intl.Collator(undefined, { numeric: true });

/** Somebody whose faces all lie in another album has none. */
export const cover = (one) =>
  one.cover ? picture(faceUrl(one.cover)) : el('span.gone', icon('people'));

/** A person's or a group's tile. */
export const ownerTile = (tag, settings, one) =>
  el(
    `${tag}.tile`,
    { key: one.name ?? one.group, title: titleOf(one), ...settings },
    cover(one),
    nameCaption(titleOf(one)),
    el('span.caption', count(one.faces, 'face')),
  );

export const ownerLink = (one) => ownerTile('a', { href: ownerHref(one) }, one);

export const searchField = (memory) =>
  input(memory, 'search', { type: 'search', placeholder: 'Search', 'aria-label': 'Find a person' });

/** The people whose names contain the search. */
export function peopleGrid(people, memory, pageSize) {
  const wanted = plain(memory.search ?? '');
  const found = people
    .filter(({ name }) => !wanted || plain(name).includes(wanted))
    .sort((a, b) => BY_NAME.compare(a.name, b.name));
  return found.length > 0
    ? grid('', found, ownerLink, memory, 'people', pageSize)
    : el('p.muted', `Nobody's name contains “${memory.search}”.`);
}
