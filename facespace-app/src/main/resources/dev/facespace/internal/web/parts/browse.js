// Faces in date order: the search, the tiles, and the corrections for those that are ticked.
import { faceUrl, get, url } from '../base/api.js';
import { el } from '../base/dom.js';
import { icon } from '../base/icons.js';
import { live } from '../base/live.js';
import { href, setAddress } from '../base/router.js';
import { button, field, iconButton, noPicture, notice, picture, switcher } from '../base/ui.js';
import { clock, count, day, fileName, month } from '../base/words.js';
import { faceActions } from './correct.js';
import { askForPerson } from './picker.js';
import { openViewer } from './viewer.js';

const PAGE_SIZE = 60;

/** A date that is searched for as it is typed. Any other waits until the field is left. */
const WHOLE_DATE = /^(\d{4}(-\d\d){0,2})?$/;

/** The faces that `scope` picks from /api/photos, narrowed by the search in the page's address. */
export class Browser {
  constructor({ name, query, memory, signal }, scope) {
    Object.assign(this, { page: name, query, memory, scope, key: Math.random() });
    memory.limit ??= PAGE_SIZE;
    memory.ticked ??= new Set();
    this.data = live(() => this.#read(signal), signal);
  }

  /** A search that is refused leaves the page standing, so that it can be put right. */
  async #read(signal) {
    const { query, scope, memory } = this;
    const search = {
      with: query.getAll('with'),
      from: query.get('from'),
      to: query.get('to'),
      order: query.get('order'),
    };
    try {
      return await get('photos', { ...scope, ...search, limit: memory.limit }, signal);
    } catch (error) {
      if (error.status !== 400) throw error;
      return { ...(await get('photos', { ...scope, limit: 0 }, signal)), total: 0, error };
    }
  }

  #search(edit) {
    edit(this.query);
    setAddress(`${href(this.page)}?${this.query}`);
    this.memory.limit = PAGE_SIZE;
    this.data.reload();
  }

  #set(name, value) {
    if (value === (this.query.get(name) ?? '')) return;
    this.#search((query) => (value ? query.set(name, value) : query.delete(name)));
  }

  #showMore = () => {
    this.memory.limit += PAGE_SIZE;
    return this.data.reload();
  };

  #addPerson = () =>
    askForPerson({
      title: 'Who else is in the photos?',
      yes: 'Search',
      onlyKnown: true,
      except: [this.scope.name, ...this.query.getAll('with')],
      submit: ({ name }) => this.#search((query) => query.append('with', name)),
    });

  #toolbar() {
    const { query, memory } = this;
    const date = (label, name) =>
      field(
        label,
        el('input', {
          type: 'text',
          placeholder: 'YYYY-MM-DD',
          title: 'A year, a month or a day',
          after: (element) => void (element.defaultValue = query.get(name) ?? ''),
          oninput: ({ target }) => WHOLE_DATE.test(target.value) && this.#set(name, target.value),
          onchange: ({ target }) => this.#set(name, target.value.trim()),
        }),
      );
    const chip = (name) =>
      el(
        'span.chip',
        { key: name },
        name,
        iconButton(`Search without ${name}`, 'close', () =>
          this.#search((all) => all.delete('with', name)),
        ),
      );
    return el(
      '.toolbar.search',
      { key: this.key, class: (memory.showsSearch || this.#isSearching) && 'open' },
      el(
        '.opener',
        button('Search', 'search', () => (memory.showsSearch = true)),
      ),
      el(
        '.actions.with',
        query.getAll('with').map(chip),
        button('With…', 'people', this.#addPerson),
      ),
      el('.dates', date('From', 'from'), date('To', 'to')),
      el(
        '.actions',
        switcher({ oldest: 'Oldest', newest: 'Newest' }, query.get('order') ?? 'oldest', (order) =>
          this.#set('order', order),
        ),
        switcher({ faces: 'Faces', photos: 'Photos' }, this.#look, (look) => (memory.look = look)),
      ),
    );
  }

  get #isSearching() {
    return ['with', 'from', 'to'].some((name) => this.query.has(name));
  }

  get #look() {
    return this.memory.look ?? (this.scope.among === 'all' ? 'photos' : 'faces');
  }

  #faces = () => (this.data.value ? [...this.data.value.faces, ...this.data.value.added] : []);

  #open(face) {
    const hasMore = () => this.data.value.faces.length < this.data.value.total;
    return openViewer(face, {
      faces: () => (hasMore() ? this.data.value.faces : this.#faces()),
      total: () => this.data.value.total + this.data.value.added.length,
      showMore: this.#showMore,
      isThere: () => Boolean(this.data.value),
    });
  }

  /** With Shift, a tick reaches back to the last one. */
  #tick(face, { shiftKey }) {
    const { ticked } = this.memory;
    const ids = this.#faces().map(({ id }) => id);
    const ends = [ids.indexOf(this.lastTicked), ids.indexOf(face.id)].sort((a, b) => a - b);
    if (shiftKey && ends[0] >= 0) ids.slice(ends[0], ends[1] + 1).forEach((id) => ticked.add(id));
    else if (!ticked.delete(face.id)) ticked.add(face.id);
    this.lastTicked = face.id;
  }

  #tile = (face) => {
    const name = fileName(face.file) || 'Added face';
    const isWhole = this.#look === 'photos' && face.inAlbum;
    const src = isWhole ? url(`photos/${face.id}/picture`, { side: 480 }) : faceUrl(face.id);
    return el(
      '.face',
      { key: face.id },
      el(
        'button.tile',
        { type: 'button', title: name, onclick: () => this.#open(face) },
        face.missing ? noPicture() : picture(src),
        face.seconds != null && el('span.badge', icon('play'), clock(face.seconds)),
        el('span.caption', face.inAlbum ? day(face.taken) : name),
      ),
      this.scope.among !== 'all' &&
        el(
          'button.tick',
          {
            type: 'button',
            'aria-label': `Select ${name}`,
            'aria-pressed': this.memory.ticked.has(face.id),
            onclick: (event) => this.#tick(face, event),
          },
          icon('check'),
        ),
    );
  };

  #section(title, faces) {
    return el(
      'section.stack',
      { key: title },
      el('h2', title),
      el('.grid.small', { class: this.#look }, faces.map(this.#tile)),
    );
  }

  /** A face that has left the list is no longer ticked, even if an undo brings it back. */
  #selection() {
    const faces = this.#faces().filter(({ id }) => this.memory.ticked.has(id));
    this.memory.ticked = new Set(faces.map(({ id }) => id));
    return (
      faces.length > 0 &&
      el(
        '.selection',
        el(
          '.count',
          iconButton('Select none', 'close', () => this.memory.ticked.clear()),
          el('strong', `${faces.length} selected`),
        ),
        el('.actions', faceActions(faces)),
      )
    );
  }

  view(nothing) {
    const { total, faces, added, error } = this.data.value;
    const isSearching = this.#isSearching;
    return [
      (total > 0 || isSearching) && this.#toolbar(),
      el(
        '.stack.sections',
        error && notice(error.message),
        isSearching && !error && el('p.muted', { role: 'status' }, `${count(total, 'result')}.`),
        !isSearching && total + added.length === 0 && el('p.muted', nothing),
        [...Map.groupBy(faces, ({ taken }) => month(taken))].map((one) => this.#section(...one)),
        faces.length < total && el('.paged', button('Show more', null, this.#showMore)),
        !isSearching && added.length > 0 && this.#section('Added from other photos', added),
      ),
      this.#selection(),
    ];
  }
}
