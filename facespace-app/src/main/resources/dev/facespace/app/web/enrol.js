// Adds photos to the gallery: with progress, a choice where there are several faces, and a summary.
import { sendPicture } from './api.js';
import { count, el, fill } from './dom.js';
import { askForNames, picturesAmong } from './naming.js';
import { photo, preview } from './photo.js';
import { button, dialog, progress, redraw, toast } from './ui.js';

/** Requests under way at once: enough to keep the server's cores at work. */
const LANES = Math.min(4, navigator.hardwareConcurrency + 1);

/** Enrols files under one name or, without one, under the names that the user settles on. */
export async function enrol(files, name) {
  const found = await picturesAmong(files);
  const photos = name ? found.photos.map((one) => ({ ...one, name })) : await askForNames(found);
  if (photos.length > 0) await new Enrolment().run(photos);
}

class Enrolment {
  added = 0;
  repeated = 0;
  failures = [];
  stop = new AbortController();
  body = el('.stack');
  box = dialog('Adding photos', this.body);

  async run(photos) {
    this.box.addEventListener('close', () => this.stop.abort());
    // Photos of one face go first, since they help to pick the person out of the others.
    let crowded = await this.sendAll(photos, 'several');
    while (crowded.length > 0 && !this.stop.signal.aborted) {
      if (
        (await this.choose(
          crowded[0],
          crowded.slice(1).some(({ unclear }) => !unclear),
        )) === 'automatic'
      ) {
        crowded = (await this.sendAll(crowded, 'unclear')).map((one) => ({
          ...one,
          unclear: true,
        }));
      } else {
        crowded.shift();
      }
    }
    this.summarise();
    redraw();
  }

  /** Resolves to the server's answer; a failure is noted, and gives an empty one. */
  async send({ file, path, name }, query) {
    try {
      const answer = await sendPicture('enroll', file, { file: path, name, ...query });
      this.added += answer.added;
      this.repeated += answer.repeated;
      return answer;
    } catch (error) {
      this.failures.push(error.message);
      if (![400, 413, 415, 422].includes(error.status)) this.stop.abort();
      return {};
    }
  }

  /** Resolves to the photos that need a choice. */
  async sendAll(photos, ask) {
    const bar = progress(() => this.stop.abort());
    fill(this.body, bar);
    const crowded = [];
    const queue = photos.values();
    let done = 0;
    const lane = async () => {
      for (const one of queue) {
        if (this.stop.signal.aborted) return;
        bar.show(`${done} of ${photos.length}: ${one.name}`, done, photos.length);
        if ((await this.send(one, { ask })).choices) crowded.push(one);
        done++;
      }
    };
    await Promise.all(Array.from({ length: LANES }, lane));
    return crowded;
  }

  async choose(one, hasMore) {
    const answer = await this.send(one, { ask: 'several' });
    const canvas =
      answer.choices &&
      (await preview(one.file).catch((error) => void this.failures.push(error.message)));
    if (!canvas || this.stop.signal.aborted) return null;
    const choice = await new Promise((resolve) => {
      const marked = photo(canvas, answer, resolve);
      marked.mark(
        answer.choices.map((box, i) =>
          i === answer.suggested
            ? { box, label: 'Likely', kind: 'known' }
            : { box, label: `${i + 1}`, kind: 'plain' },
        ),
      );
      fill(
        this.body,
        el(
          'p',
          `${one.path} shows ${answer.choices.length} faces. Click the one that is `,
          el('strong', one.name),
          '.',
        ),
        el('.stage', marked),
        el(
          '.actions.end',
          button('Stop', null, () => this.stop.abort(), '.quiet'),
          button('Skip this photo', null, () => resolve(null)),
          hasMore &&
            button('Choose for me where it is clear', null, () => resolve('automatic'), '.primary'),
        ),
      );
      (marked.querySelector('.known') ?? marked.querySelector('.box')).focus();
      this.stop.signal.addEventListener('abort', () => resolve(null));
    });
    if (Number.isInteger(choice)) await this.send(one, { face: choice });
    return choice;
  }

  summarise() {
    const repeats = this.repeated
      ? ` ${this.repeated} ${this.repeated === 1 ? 'was' : 'were'} there already.`
      : '';
    const words = `${this.stop.signal.aborted ? 'Stopped. ' : ''}Added ${count(this.added, 'face')}.${repeats}`;
    this.box.close();
    if (this.failures.length === 0) {
      toast(words);
      return;
    }
    const summary = dialog(
      words,
      el(
        '.stack',
        el('p', `${count(this.failures.length, 'photo')} could not be used:`),
        el(
          'ul.failures',
          this.failures.map((message) => el('li', message)),
        ),
        el(
          '.actions.end',
          button('Close', null, () => summary.close(), '.primary'),
        ),
      ),
    );
  }
}
