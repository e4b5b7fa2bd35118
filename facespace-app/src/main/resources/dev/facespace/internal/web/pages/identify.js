// Names the faces in a photo, or in front of the camera.
import { pause, sendPicture, server } from '../base/api.js';
import { change } from '../base/change.js';
import { draw, el } from '../base/dom.js';
import { live } from '../base/live.js';
import { button, empty, field, heading, iconButton, loaded, notice, waiting } from '../base/ui.js';
import { count, labelOf } from '../base/words.js';
import { openCamera, snap } from '../parts/camera.js';
import { acceptDrops, chooser, PICTURES } from '../parts/files.js';
import { picturesAmong } from '../parts/naming.js';
import { cutOut, photo, preview } from '../parts/photo.js';
import { verdictCard } from '../parts/verdict.js';

const RATES = new Map([
  [0.001, 'Strict'],
  [0.01, 'Balanced'],
  [0.1, 'Lenient'],
]);

/** Between the camera's frames, so that the server has time for others too. */
const REST_MILLISECONDS = 120;

/** The camera shows no name whose frame is older: somebody else may be standing there. */
const FRESH_MILLISECONDS = 2000;

const marksOf = (faces) =>
  faces.map((found) => ({ box: found.box, label: labelOf(found), kind: found.verdict }));

export function identify({ query, memory, signal }) {
  const page = new IdentifyPage(memory, signal);
  acceptDrops('Drop a photo to see who is in it', (files) => page.open(files), signal);
  if (memory.files) page.turn(0);
  else if (query.has('camera')) page.watch();
  return () => page.view();
}

class IdentifyPage {
  step = new AbortController();

  /** `memory` holds the files, the place among them and the rate. */
  constructor(memory, leaving) {
    this.memory = memory;
    memory.rate ??= server.falseAcceptRate;
    leaving.addEventListener('abort', () => this.step.abort());
  }

  /** Ends whatever was going on, and gives the signal of what comes next. */
  begin() {
    this.step.abort();
    this.step = new AbortController();
    this.still = this.camera = this.failure = undefined;
    return this.step.signal;
  }

  ask(file, signal) {
    return sendPicture('identify', file, { falseAcceptRate: this.memory.rate }, signal);
  }

  async open(chosen) {
    const photos = chosen.length > 1 ? (await picturesAmong(chosen)).photos : chosen;
    this.showFiles(photos.map(({ file }) => file));
  }

  showFiles(files, selected) {
    Object.assign(this.memory, { files, place: 0 });
    this.turn(0, selected);
  }

  turn(step, selected = 0) {
    const { memory } = this;
    memory.place = (memory.place + step + memory.files.length) % memory.files.length;
    const [file, signal] = [memory.files[memory.place], this.begin()];
    let canvas;
    const read = async () => {
      const answer = await this.ask(file, signal);
      canvas ??= await preview(file, signal);
      return { answer, canvas, cutOuts: [] };
    };
    this.still = { file, selected, data: live(read, signal, 'enrolled') };
  }

  async watch() {
    const signal = this.begin();
    const camera = (this.camera = {});
    this.memory.files = undefined;
    try {
      camera.video = await openCamera(signal);
      draw();
      while (!signal.aborted) {
        if (!camera.video.srcObject.active) throw new Error('The camera was disconnected.');
        if (!document.hidden) await this.look(camera, signal);
        await pause(REST_MILLISECONDS);
      }
    } catch (error) {
      if (signal.aborted) return;
      this.begin();
      this.failure = error.message;
      draw();
    }
  }

  async look(camera, signal) {
    const frame = { file: await snap(camera.video) };
    setTimeout(() => {
      frame.isStale = true;
      draw();
    }, FRESH_MILLISECONDS);
    try {
      frame.faces = (await this.ask(frame.file, signal)).faces;
      camera.frame = frame;
      draw();
    } catch (error) {
      if (error.status !== 0) throw error;
      await pause(FRESH_MILLISECONDS);
    }
  }

  strictness() {
    const rates = [...new Set([...RATES.keys(), server.falseAcceptRate])].sort((a, b) => a - b);
    const onchange = ({ target }) => {
      this.memory.rate = Number(target.value);
      this.still?.data.reload();
    };
    const option = (rate) =>
      el(
        'option',
        { value: rate },
        `${RATES.get(rate) ?? 'As started'}: 1 in ${Math.round(1 / rate).toLocaleString('en')}`,
      );
    return field(
      'Strangers who may get a name',
      el('select', { onchange, value: this.memory.rate }, rates.map(option)),
    );
  }

  stillView({ answer, canvas, cutOuts }) {
    const { still } = this;
    const { file, selected } = still;
    const found = answer.faces[selected];
    const enrolAs = (name) =>
      change(async () => {
        const { added, moved } = await sendPicture('enroll', file, { name, face: selected });
        if (!added) return `${name} has this face already.`;
        return `${moved ? 'Moved' : 'Added'} this face to ${name}.`;
      });
    const known = answer.faces.filter(({ name }) => name).length;
    const select = (i) => {
      still.selected = i;
      document.querySelector('.verdict').scrollIntoView({ block: 'nearest' });
    };
    return el(
      '.columns',
      el(
        '.stack',
        el('.stage', photo(canvas, answer, marksOf(answer.faces), selected, select)),
        el(
          'p.muted.fine',
          { role: 'status' },
          `${file.name}: ${count(answer.faces.length, 'face')}, ${known} known`,
          answer.faces.length > 1 && '. Click a face for more.',
        ),
      ),
      el(
        '.stack',
        found
          ? verdictCard(
              found,
              (cutOuts[selected] ??= cutOut(canvas, found.box, answer.width)),
              enrolAs,
            )
          : el(
              '.card.stack',
              el('h2', 'No face was found'),
              el('p.muted', 'Tiny, blurred or turned faces are hard to see. Try a closer photo.'),
            ),
        this.strictness(),
      ),
    );
  }

  cameraView({ video, frame }) {
    if (!video) return waiting('Starting the camera…');
    const size = { width: video.videoWidth, height: video.videoHeight };
    const marks = frame && !frame.isStale ? marksOf(frame.faces) : [];
    const takePhoto = async () => this.showFiles([await snap(video)]);
    return el(
      '.columns',
      el(
        '.stage',
        photo(video, size, marks, -1, (i) => this.showFiles([frame.file], i)),
      ),
      el(
        '.stack',
        el(
          '.card.stack',
          el('h2.live', 'The camera is on'),
          el(
            'p.muted',
            frame?.isStale
              ? 'Waiting for Facespace to answer…'
              : 'Click a face to see why it got its name, or to enrol it. Nothing is recorded.',
          ),
          button('Take a photo', 'camera', takePhoto, '.primary'),
        ),
        this.strictness(),
      ),
    );
  }

  view() {
    const { files, place } = this.memory;
    const open = (chosen) => this.open(chosen);
    const sources = [
      chooser('Choose a photo', 'upload', { accept: PICTURES, multiple: true }, open, '.primary'),
      button('Use the camera', 'camera', () => void this.watch()),
    ];
    const top = (...actions) =>
      heading('Identify', 'See who is in a photo, or in front of the camera.', actions);
    if (this.camera) {
      return [
        top(button('Stop the camera', 'close', () => this.begin())),
        this.cameraView(this.camera),
      ];
    }
    if (this.still) {
      return [
        top(sources),
        files.length > 1 &&
          el(
            '.pager',
            iconButton('Previous photo', 'back', () => this.turn(-1), '.repeats'),
            el('span', `${place + 1} of ${files.length}`),
            iconButton('Next photo', 'next', () => this.turn(1), '.repeats'),
          ),
        loaded(this.still.data, (value) => this.stillView(value), 'Looking for faces…'),
      ];
    }
    return [
      top(),
      this.failure && notice(this.failure),
      empty(
        'identify',
        'Drop a photo here',
        'Or paste one. Each face gets a name if Facespace knows it, and the photo is not kept.',
        sources,
      ),
    ];
  }
}
