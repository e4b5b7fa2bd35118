// One photo or clip as large as the window, with its faces marked and correctable.
import { faceUrl, get, url } from '../base/api.js';
import { dialog } from '../base/dialog.js';
import { attempt, el } from '../base/dom.js';
import { live } from '../base/live.js';
import { ownerHref } from '../base/router.js';
import { button, empty, iconButton, loaded, notice, picture, reportMissing } from '../base/ui.js';
import { clock, day, fileName, titleOf } from '../base/words.js';
import { faceActions } from './correct.js';
import { photo } from './photo.js';
import { createPlayer } from './player.js';

/** A clip starts this many seconds before the frame that shows the face best. */
const LEAD_SECONDS = 1;

/**
 * Shows a face's photo. `among` is the list that it was opened from: `faces()` so far, their
 * `total()`, `showMore()`, and whether it `isThere()` any more.
 */
export const openViewer = (face, among) => new Viewer(face, among).box.closed;

/** The same for an enrolled face, by the number of its enrolment. */
export const openEnrolled = async (number) => openViewer(await get(`faces/${number}/id`));

class Viewer {
  constructor(face, among) {
    this.among = among;
    this.box = dialog('Photo', () => this.view(), {
      class: 'viewer',
      onkeydown: (event) => this.press(event),
    });
    this.show(face);
  }

  show({ id }) {
    this.leaving?.abort();
    this.leaving = new AbortController();
    const signal = AbortSignal.any([this.leaving.signal, this.box.signal]);
    Object.assign(this, { id, selected: id, isZoomed: false, player: undefined });
    this.data = live(() => get(`photos/${id}`, {}, signal), signal);
  }

  get faces() {
    return this.among?.isThere() ? this.among.faces() : [];
  }

  /** Its place in the list, where another of the photo's faces may stand for it by now; or -1. */
  get listed() {
    const { faces } = this;
    const isHere = ({ id }) => this.data.value?.faces.some((face) => face.id === id);
    const own = faces.findIndex(({ id }) => id === this.id);
    return own >= 0 ? own : faces.findIndex(isHere);
  }

  /** The place of a neighbour in the list. A corrected face has left it, and the next moved up. */
  neighbour(step) {
    const found = this.listed;
    if (found >= 0) this.place = found;
    const place = this.place + (found < 0 && step > 0 ? 0 : step);
    return this.faces.length > 0 && place >= 0 && place < this.among.total() ? place : undefined;
  }

  async turn(step) {
    const place = this.neighbour(step);
    if (place >= this.faces.length) await this.among.showMore();
    if (this.faces[place]) this.show(this.faces[place]);
  }

  press(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches('video')) return;
    const work = {
      ArrowLeft: () => this.turn(-1),
      ArrowRight: () => this.turn(1),
      z: () => this.zoom(),
    }[event.key];
    if (!work) return;
    event.preventDefault();
    attempt(work);
  }

  /** Zooms in on a point, given as shares of the photo's sides, or else on the selected face. */
  zoom(point) {
    const { width, height, faces } = this.data.value ?? {};
    if (!width) return;
    const { box } = faces.find(({ id }) => id === this.selected) ?? faces[0];
    this.isZoomed = !this.isZoomed;
    this.centre = point ?? [(box.x + box.width / 2) / width, (box.y + box.height / 2) / height];
  }

  stageSettings() {
    const after = (stage) => {
      if (!this.centre) return;
      stage.scrollLeft = this.centre[0] * stage.scrollWidth - stage.clientWidth / 2;
      stage.scrollTop = this.centre[1] * stage.scrollHeight - stage.clientHeight / 2;
      this.centre = undefined;
    };
    const onpointerdown = ({ currentTarget, clientX, clientY }) => {
      this.grip = [currentTarget.scrollLeft + clientX, currentTarget.scrollTop + clientY];
      this.isDragged = false;
    };
    const onpointermove = ({ currentTarget, buttons, clientX, clientY, pointerType }) => {
      if (buttons !== 1 || pointerType !== 'mouse' || !this.grip) return;
      currentTarget.scrollTo(this.grip[0] - clientX, this.grip[1] - clientY);
      this.isDragged = true;
    };
    const onclick = ({ target, offsetX, offsetY }) => {
      if (this.isDragged || !target.matches('img')) return;
      this.zoom([offsetX / target.clientWidth, offsetY / target.clientHeight]);
    };
    return {
      class: this.isZoomed && 'zoomed',
      after,
      onclick,
      onpointerdown,
      onpointermove: this.isZoomed && onpointermove,
    };
  }

  play(seconds) {
    const player = (this.player = createPlayer(url(`photos/${this.id}/clip`)));
    attempt(() => player.seek(Math.max(0, seconds - LEAD_SECONDS)).then(() => player.video.play()));
  }

  stage(shown) {
    if (shown.missing) {
      reportMissing();
      return empty(
        'warning',
        'This photo has moved or gone',
        `${shown.file} is not as it was. If it is still in the album, it will show again shortly.`,
      );
    }
    if (this.player && !this.player.hasFailed) return this.player.video;
    const side = Math.round(devicePixelRatio * Math.max(screen.width, screen.height));
    const address = (query) => url(`photos/${this.id}/picture`, query);
    const marks = shown.faces.map((face) => ({
      box: face.box,
      label: face.ignored ? 'Ignored' : titleOf(face),
      kind: face.name ? 'known' : face.ignored ? 'ignored' : 'unknown',
    }));
    return photo(
      [picture(address({ side }), 'The photo'), this.isZoomed && picture(address())],
      shown,
      marks,
      shown.faces.findIndex(({ id }) => id === this.selected),
      (i) => (this.selected = shown.faces[i].id),
    );
  }

  header(shown) {
    const [previous, next] = [this.neighbour(-1), this.neighbour(1)];
    const pager = (label, iconName, step, place) =>
      iconButton(label, iconName, () => this.turn(step), `.repeats${place >= 0 ? '' : '.spent'}`);
    const facts = [
      shown?.inAlbum && day(shown.taken),
      shown?.seconds != null && `at ${clock(shown.seconds)}`,
      this.listed >= 0 && `${this.place + 1} of ${this.among.total()}`,
    ];
    return el(
      'header',
      el(
        '.title',
        { title: shown?.file },
        el('strong', fileName(shown?.file ?? '')),
        el('span.muted.fine', facts.filter(Boolean).join(' · ')),
      ),
      shown?.seconds != null &&
        !shown.missing &&
        !this.player &&
        button('Play', 'play', () => this.play(shown.seconds), '.quiet'),
      this.among && [pager('Previous', 'back', -1, previous), pager('Next', 'next', 1, next)],
      iconButton(...(this.isZoomed ? ['Fit the window', 'fit'] : ['Zoom in', 'zoom']), () =>
        this.zoom(),
      ),
      iconButton('Close', 'close', () => this.box.close()),
    );
  }

  footer({ faces }) {
    const face = faces.find(({ id }) => id === this.selected) ?? faces[0];
    const chip = (one) =>
      el(
        'button',
        {
          key: one.id,
          type: 'button',
          title: titleOf(one),
          'aria-label': titleOf(one),
          'aria-pressed': one === face,
          onclick: () => (this.selected = one.id),
        },
        picture(faceUrl(one.id)),
      );
    return [
      el(
        '.who',
        faces.length > 1 && el('.chips', faces.map(chip)),
        face.name || face.group
          ? el('a', { href: ownerHref(face) }, titleOf(face))
          : el('strong', face.ignored ? 'Ignored' : titleOf(face)),
      ),
      el('.actions', faceActions([face])),
    ];
  }

  view() {
    const shown = this.data.value;
    return [
      this.header(shown),
      el(
        '.screen',
        { tabindex: -1, autofocus: true, ...this.stageSettings() },
        loaded(this.data, () => this.stage(shown)),
      ),
      this.player?.hasFailed && notice('This browser cannot play the clip.'),
      el('footer', shown && this.footer(shown)),
    ];
  }
}
