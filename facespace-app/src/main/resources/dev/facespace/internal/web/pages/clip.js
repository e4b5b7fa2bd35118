// One clip's visits: who appears and when, and putting a wrong name right.
import { get, post, sendPicture, url } from '../base/api.js';
import { change } from '../base/change.js';
import { el } from '../base/dom.js';
import { isRunning, live } from '../base/live.js';
import {
  backLink,
  button,
  empty,
  heading,
  link,
  loaded,
  nameCaption,
  picture,
} from '../base/ui.js';
import { clock, count, labelOf, percent } from '../base/words.js';
import { fileOf, videoJobs } from '../parts/clips.js';
import { askForPerson } from '../parts/picker.js';
import { createPlayer } from '../parts/player.js';
import { clipStatus } from './video.js';

const spanOf = ({ start, end }) => `${clock(start)} – ${clock(end)}`;

/** A lane for each name, and further ones where visits would overlap, as strangers' do. */
function lanesOf(visits) {
  return [...Map.groupBy(visits, labelOf).values()].flatMap((own) => {
    const lanes = [];
    for (const visit of own) {
      const free = lanes.find((lane) => lane.at(-1).end <= visit.start);
      if (free) free.push(visit);
      else lanes.push([visit]);
    }
    return lanes;
  });
}

function timeline(visits, length, select) {
  const bar = (visit) => {
    const words = `${labelOf(visit)}, ${spanOf(visit)}`;
    return el('button.visit', {
      key: visit.track,
      class: visit.verdict,
      type: 'button',
      title: words,
      'aria-label': words,
      onclick: () => select(visit),
      style: {
        left: percent(visit.start / length),
        width: percent((visit.end - visit.start) / length),
      },
    });
  };
  return el(
    '.card.timeline',
    lanesOf(visits).map((lane) => [el('strong', labelOf(lane[0])), el('.lane', lane.map(bar))]),
    el('span'),
    el(
      '.spread.muted.fine',
      [0, 0.5, 1].map((share) => el('span', clock(share * length))),
    ),
  );
}

function visitActions({ job, file }, { track, name }) {
  const label = (body) => post(`videos/${job}/visits/${track}`, body);
  const correct = (body, words, first) =>
    change(
      async () => {
        await first?.();
        await label(body);
        return words;
      },
      { revert: () => label({ name }) },
    );
  // A snapshot without a clear face still gets the name, if that is somebody's.
  const enrolAs =
    ({ name: to, isKnown }) =>
    async () => {
      const snapshot = await get(`videos/${job}/snapshots/${track}`);
      await sendPicture('enroll', new File([snapshot], file), { name: to }).catch((error) => {
        if (error.status !== 422 || !isKnown) throw error;
      });
    };
  const choose = () =>
    askForPerson({
      title: 'Who is this?',
      words: 'The snapshot is enrolled, so that Facespace knows them next time.',
      yes: 'Save',
      submit: (to) => correct({ name: to.name }, `Moved the visit to ${to.name}.`, enrolAs(to)),
    });
  return [
    button(name ? 'Move to…' : 'Name…', 'edit', choose),
    name && button(`Not ${name}`, 'close', () => correct({}, `Took the visit from ${name}.`)),
    button('Ignore', 'hide', () => correct({ ignored: true }, 'Ignored the visit.')),
  ];
}

function ownCopy(number, signal) {
  const file = fileOf(number);
  if (!file) return undefined;
  const address = URL.createObjectURL(file);
  signal.addEventListener('abort', () => URL.revokeObjectURL(address));
  return createPlayer(address);
}

export function clip({ query, memory, signal }) {
  const number = Number(query.get('job'));
  const data = live(() => get(`jobs/${number}`, {}, signal), signal);
  const player = ownCopy(number, signal);
  const select = ({ track, start }) => {
    memory.track = track;
    player?.seek(start);
    const tile = document.querySelector(`#visit-${track}`);
    (player && !player.hasFailed ? player.video : tile).scrollIntoView({ block: 'nearest' });
    tile.focus({ preventScroll: true });
  };
  const tile = (visit) =>
    el(
      'button.tile',
      {
        key: visit.track,
        type: 'button',
        id: `visit-${visit.track}`,
        'aria-pressed': visit.track === memory.track,
        onclick: () => select(visit),
      },
      picture(url(`videos/${number}/snapshots/${visit.track}`)),
      nameCaption(labelOf(visit)),
      el('span.caption', spanOf(visit)),
    );
  const view = ({ visits, ...read }) => {
    const job = videoJobs().find((one) => one.job === number) ?? read;
    const ends = visits.map(({ end }) => end);
    const length = Math.max(isRunning(job) ? job.total : 0, job.seconds, ...ends);
    const selected = visits.find(({ track }) => track === memory.track);
    return [
      heading(
        job.file,
        count(visits.length, 'visit'),
        visits.length > 0 &&
          !isRunning(job) &&
          link('Download CSV', 'download', url(`videos/${number}/visits.csv`), '.primary'),
      ),
      el(
        '.stack.clip',
        clipStatus(job),
        player?.video,
        visits.length > 0 && [timeline(visits, length, select), el('.grid', visits.map(tile))],
        visits.length === 0 &&
          job.state === 'done' &&
          empty(
            'video',
            'No face was seen',
            'Faces that are tiny or turned away are not followed.',
          ),
      ),
      selected &&
        el(
          '.selection',
          el('strong', `${labelOf(selected)}, ${spanOf(selected)}`),
          el('.actions', visitActions(job, selected)),
        ),
    ];
  };
  return () => [backLink('#/video'), loaded(data, view)];
}
