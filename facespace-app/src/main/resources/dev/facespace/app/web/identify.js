// Names the faces in a photo, or in front of the camera.
import { pause, sendPicture, server } from './api.js';
import { openCamera, snap } from './camera.js';
import { count, el, fill } from './dom.js';
import { acceptDrops, chooser, PICTURES } from './files.js';
import { picturesAmong } from './naming.js';
import { cutOut, photo, preview } from './photo.js';
import { button, empty, field, heading, iconButton, notice, toast, waiting } from './ui.js';
import { labelOf, verdictCard } from './verdict.js';

const RATES = new Map([
  [0.001, 'Strict'],
  [0.01, 'Balanced'],
  [0.1, 'Lenient'],
]);

/** Between the camera's frames, so that the server has time for others too. */
const REST_MILLISECONDS = 120;

const marksOf = (faces) =>
  faces.map((found) => ({ box: found.box, label: labelOf(found), kind: found.verdict }));

export function identify({ query, signal }) {
  const page = new IdentifyPage(signal);
  acceptDrops('Drop a photo to see who is in it', (files) => page.open(files), signal);
  if (query.has('camera')) page.watch();
  else page.welcome();
  return page.node;
}

class IdentifyPage {
  node = el('');
  rate = server.falseAcceptRate;
  step = new AbortController();

  constructor(leaving) {
    leaving.addEventListener('abort', () => this.step.abort());
  }

  /** Ends whatever was going on, and does this instead. */
  async begin(words, work, pager) {
    this.step.abort();
    this.step = new AbortController();
    const { signal } = this.step;
    this.draw([pager, waiting(words)]);
    try {
      await work(signal);
    } catch (error) {
      if (!signal.aborted) this.welcome(pager, notice(error.message));
    }
  }

  sources() {
    return [
      chooser(
        'Choose a photo',
        'upload',
        { accept: PICTURES, multiple: true },
        (files) => this.open(files),
        '.primary',
      ),
      button('Use the camera', 'camera', () => this.watch()),
    ];
  }

  draw(content, actions = this.sources()) {
    const focused = document.activeElement;
    fill(
      this.node,
      heading('Identify', 'See who is in a photo, or in front of the camera.', actions),
      content,
    );
    if (this.node.contains(focused)) focused.focus();
  }

  welcome(...above) {
    this.step.abort();
    this.draw(
      [
        above,
        empty(
          'identify',
          'Drop a photo here',
          'Or paste one. Each face gets a name if Facespace knows it, and the photo is not kept.',
          this.sources(),
        ),
      ],
      [],
    );
  }

  ask(file, signal) {
    return sendPicture('identify', file, { falseAcceptRate: this.rate }, signal);
  }

  strictness(onChange) {
    const rates = [...new Set([...RATES.keys(), server.falseAcceptRate])].sort((a, b) => a - b);
    const onchange = ({ target }) => {
      this.rate = Number(target.value);
      onChange?.();
    };
    return field(
      'Strangers who may get a name',
      el(
        'select',
        { onchange },
        rates.map((rate) =>
          el(
            'option',
            { value: rate, selected: rate === this.rate },
            `${RATES.get(rate) ?? 'As started'}: 1 in ${Math.round(1 / rate).toLocaleString('en')}`,
          ),
        ),
      ),
    );
  }

  async open(files) {
    const photos = files.length > 1 ? (await picturesAmong(files)).photos : files;
    const place = el('span');
    let at = 0;
    const pager =
      photos.length > 1 &&
      el(
        '.pager',
        iconButton('Previous photo', 'back', () => turn(-1)),
        place,
        iconButton('Next photo', 'next', () => turn(1)),
      );
    const turn = (by) => {
      at = (at + by + photos.length) % photos.length;
      place.textContent = `${at + 1} of ${photos.length}`;
      const { file } = photos[at];
      this.begin(
        'Looking for faces…',
        async (signal) => {
          const answer = await this.ask(file, signal);
          this.showStill({ file, canvas: await preview(file, signal), answer, pager }, 0);
        },
        pager,
      );
    };
    turn(0);
  }

  showStill(still, selected) {
    const { file, canvas, answer, pager } = still;
    const askAgain = () =>
      this.begin(
        'Looking again…',
        async (signal) =>
          this.showStill({ ...still, answer: await this.ask(file, signal) }, selected),
        pager,
      );
    const enrolAs = async (name) => {
      const { added, name: kept } = await sendPicture('enroll', file, { name, face: selected });
      toast(added ? `Added this face to ${kept}.` : `${kept} has this face already.`);
      askAgain();
    };
    const details = el('');
    const select = (i) => {
      selected = i;
      marked.mark(marksOf(answer.faces), i);
      fill(
        details,
        answer.faces[i]
          ? verdictCard(answer.faces[i], cutOut(canvas, answer.faces[i].box, answer.width), enrolAs)
          : el(
              '.card.stack',
              el('h2', 'No face was found'),
              el(
                'p.muted',
                'Faces that are tiny, blurred or turned away are hard to see. Try a closer photo.',
              ),
            ),
      );
    };
    const marked = photo(canvas, answer, (i) => {
      select(i);
      details.scrollIntoView({ block: 'nearest' });
    });
    select(selected);
    const known = answer.faces.filter(({ name }) => name).length;
    const tally =
      answer.faces.length > 0
        ? `${file.name}: ${count(answer.faces.length, 'face')}, ${known} known`
        : file.name;
    this.draw([
      pager,
      el(
        '.columns',
        el(
          '.stack',
          el('.stage', marked),
          el(
            'p.muted.fine',
            { role: 'status' },
            tally,
            answer.faces.length > 1 && '. Click a face for more.',
          ),
        ),
        el('.stack', details, this.strictness(askAgain)),
      ),
    ]);
  }

  watch() {
    return this.begin('Starting the camera…', async (signal) => {
      const video = await openCamera(signal);
      let last;
      const freeze = (i) => last && this.begin('', () => this.showStill(last, i));
      const marked = photo(video, { width: video.videoWidth, height: video.videoHeight }, freeze);
      this.draw(
        el(
          '.columns',
          el('.stage', marked),
          el(
            '.stack',
            el(
              '.card.stack',
              el('h2.live', 'The camera is on'),
              el(
                'p.muted',
                'Click a face to see why it got its name, or to enrol it. Nothing is recorded.',
              ),
              button('Take a photo', 'camera', () => freeze(0), '.primary'),
            ),
            this.strictness(),
          ),
        ),
        button('Stop the camera', 'close', () => this.welcome()),
      );
      while (!signal.aborted) {
        if (!video.srcObject.active) throw new Error('The camera was disconnected.');
        if (!document.hidden) {
          const frame = await snap(video);
          last = { ...frame, answer: await this.ask(frame.file, signal) };
          marked.mark(marksOf(last.answer.faces));
        }
        await pause(REST_MILLISECONDS);
      }
    });
  }
}
