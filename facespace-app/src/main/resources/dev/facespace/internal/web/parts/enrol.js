// Adds photos to the gallery: with progress, a choice where there are several faces, and a summary.
import { sendPicture } from '../base/api.js';
import { change } from '../base/change.js';
import { dialog } from '../base/dialog.js';
import { draw, el } from '../base/dom.js';
import { button, list, notice, progress } from '../base/ui.js';
import { count } from '../base/words.js';
import { askForNames, picturesAmong } from './naming.js';
import { photo, preview } from './photo.js';

/** Requests under way at once: enough to keep the server's cores at work. */
const LANES = Math.min(4, navigator.hardwareConcurrency + 1);

/** The statuses that find fault with one photo. Any other stops them all. */
const OWN_FAULTS = [400, 413, 415, 422];

/** Enrols files under one name or, without one, under the names that the user settles on. */
export async function enrol(files, name) {
  const found = await picturesAmong(files);
  const photos = name ? found.photos.map((one) => ({ ...one, name })) : await askForNames(found);
  if (photos.length > 0) await add(photos, 'keep');
}

/** `corrections` is 'keep' or 'overrule'. The photos make one change, which is undone as a whole. */
const add = (photos, corrections) => change(() => new Enrolment(photos, corrections).run());

class Enrolment {
  tally = { added: 0, moved: 0, repeated: 0 };
  failures = [];
  /** The photos whose faces the user has taken from the name before. */
  corrected = [];
  stop = new AbortController();
  view = () => null;

  constructor(photos, corrections) {
    this.photos = photos;
    this.unsettled = new Set(photos);
    this.query = { corrections, batch: Math.random() };
  }

  async run() {
    const box = dialog('Adding photos', () => el('.stack', this.view()));
    box.closed.then(() => this.stop.abort());
    // Photos of one face go first, since they help to pick the person out of the others.
    let crowded = await this.sendAll(this.photos, 'several');
    let mayBeClear = true;
    while (crowded.length > 0 && !this.stop.signal.aborted) {
      if ((await this.choose(crowded[0], mayBeClear && crowded.length > 1)) === 'automatic') {
        [crowded, mayBeClear] = [await this.sendAll(crowded, 'unclear'), false];
      } else {
        crowded.shift();
      }
    }
    box.close();
    return this.summarise();
  }

  fail(one, error) {
    if (OWN_FAULTS.includes(error.status)) {
      this.failures.push(error.message);
      this.unsettled.delete(one);
    } else {
      this.breakdown = error;
      this.stop.abort();
    }
  }

  /** Resolves to the server's answer; a failure is noted, and gives an empty one. */
  async send(one, more) {
    const { file, path, name, face } = one;
    try {
      const query = { file: path, name, face, ...this.query, ...more };
      const answer = await sendPicture('enroll', file, query);
      if (answer.corrected) this.corrected.push({ ...one, ...more });
      else Object.keys(this.tally).forEach((kind) => (this.tally[kind] += answer[kind]));
      if (!answer.choices) this.unsettled.delete(one);
      return answer;
    } catch (error) {
      this.fail(one, error);
      return {};
    }
  }

  /** Resolves to the photos that need a choice. */
  async sendAll(photos, ask) {
    const crowded = [];
    const queue = photos.values();
    let done = 0;
    this.view = () =>
      progress(`${done} of ${photos.length}`, done, photos.length, () => this.stop.abort());
    const lane = async () => {
      for (const one of queue) {
        if (this.stop.signal.aborted) return;
        draw();
        if ((await this.send(one, { ask })).choices) crowded.push(one);
        done++;
      }
    };
    await Promise.all(Array.from({ length: LANES }, lane));
    return crowded;
  }

  async choose(one, offersAutomatic) {
    const answer = await this.send(one, { ask: 'several' });
    const canvas = answer.choices && (await preview(one.file).catch((e) => this.fail(one, e)));
    if (!canvas || this.stop.signal.aborted) return null;
    const { promise, resolve } = Promise.withResolvers();
    const marks = answer.choices.map((box, i) =>
      i === answer.suggested
        ? { box, label: 'Likely', kind: 'known' }
        : { box, label: `${i + 1}`, kind: 'plain' },
    );
    const focusOnce = (stage) => {
      if (this.stage === stage) return;
      this.stage = stage;
      (stage.querySelector('.known') ?? stage.querySelector('.box')).focus();
    };
    const key = Math.random();
    this.view = () => [
      el(
        'p',
        `${one.path} shows ${marks.length} faces. Click the one that is `,
        el('strong', one.name),
        '.',
      ),
      el('.stage', { key, after: focusOnce }, photo(canvas, answer, marks, -1, resolve)),
      el(
        '.actions.end',
        button('Stop', null, () => this.stop.abort(), '.quiet'),
        button('Skip this photo', null, () => resolve('skip')),
        offersAutomatic &&
          button('Choose for me where it is clear', null, () => resolve('automatic'), '.primary'),
      ),
    ];
    draw();
    this.stop.signal.addEventListener('abort', () => resolve(null));
    const choice = await promise;
    if (choice === 'skip') this.unsettled.delete(one);
    if (Number.isInteger(choice)) await this.send(one, { face: choice });
    return choice;
  }

  /** Gives the outcome in words, and opens a dialog if any photo was left out. */
  summarise() {
    const { failures, corrected, breakdown, photos } = this;
    const { added, moved, repeated } = this.tally;
    const rest = [...this.unsettled];
    const words = [
      `Added ${count(added, 'face')}.`,
      moved > 0 && `${moved} of them had another name.`,
      repeated > 0 && `${count(repeated, 'was', 'were')} there already.`,
      rest.length > 0 && `${rest.length} of ${count(photos.length, 'photo')} were not added.`,
    ]
      .filter(Boolean)
      .join(' ');
    if (breakdown?.status === 401 || rest.length + failures.length + corrected.length === 0) {
      return words;
    }
    dialog(words, ({ close }) => {
      const again = (label, some, corrections) =>
        button(label, 'add', () => {
          close();
          return add(some, corrections);
        });
      return el(
        '.stack',
        breakdown && notice(breakdown.message),
        failures.length > 0 && [
          el('p', `${count(failures.length, 'photo')} could not be used:`),
          list(failures),
        ],
        corrected.length > 0 && [
          el('p', 'You have taken these faces from that name before, so they were passed over:'),
          list(corrected.map(({ path, name }) => `${path}: ${name}`)),
        ],
        el(
          '.actions.end',
          rest.length > 0 && again('Add the rest', rest, this.query.corrections),
          corrected.length > 0 && again('Add them anyway', corrected, 'overrule'),
          button('Close', null, () => close(), '.primary'),
        ),
      );
    });
    return words;
  }
}
