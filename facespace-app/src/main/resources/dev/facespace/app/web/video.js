// Uploads a clip, and shows who appears in it and when.
import { cancelJob, follow, get, request, sendVideo, url } from './api.js';
import { count, el, fill, percent } from './dom.js';
import { acceptDrops, chooser } from './files.js';
import {
  button,
  empty,
  field,
  grid,
  guarded,
  heading,
  link,
  nameCaption,
  notice,
  picture,
  progress,
  redraw,
} from './ui.js';
import { labelOf } from './verdict.js';

const VIDEOS = 'video/*,.mkv,.avi,.gif,.mts,.ts';
const SUBTITLE = 'Find out who appears in a clip, and when.';

/** The last upload's job, and an address at which the browser can play the user's own copy. */
let local = {};

function clock(seconds) {
  const tenths = Math.round(10 * seconds);
  return `${Math.floor(tenths / 600)}:${((tenths % 600) / 10).toFixed(1).padStart(4, '0')}`;
}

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

function timeline({ visits }, length, seek) {
  const bar = (visit) => {
    const words = `${labelOf(visit)}, ${spanOf(visit)}`;
    return el(`button.visit.${visit.verdict}`, {
      type: 'button',
      title: words,
      'aria-label': words,
      onclick: () => seek(visit),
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

function resultsOf(job, player) {
  const seek = ({ start, track }) => {
    player.currentTime = start;
    (player.hidden ? document.querySelector(`#visit-${track}`) : player)?.scrollIntoView({
      block: 'nearest',
    });
    document.querySelector(`#visit-${track}`)?.focus({ preventScroll: true });
  };
  const card = (visit) =>
    el(
      'button.tile',
      { type: 'button', id: `visit-${visit.track}`, onclick: () => seek(visit) },
      picture(url(`videos/${job.job}/snapshots/${visit.track}`)),
      nameCaption(labelOf(visit)),
      el('span.caption', spanOf(visit)),
    );
  const length = Math.max(
    job.state === 'running' ? job.total : 0,
    job.seconds,
    ...job.visits.map(({ end }) => end),
  );
  if (job.visits.length > 0)
    return [timeline(job, length, seek), grid('.visits', job.visits, card)];
  return (
    job.state === 'done' &&
    empty('video', 'No face was seen', 'Faces that are tiny or turned away are not followed.')
  );
}

/** Stays hidden unless the browser can play the clip. */
function playerOf(id) {
  const player = el('video.player', {
    controls: true,
    hidden: true,
    onloadeddata: () => {
      player.hidden = !player.videoWidth;
    },
  });
  if (local.job === id) player.src = local.address;
  return player;
}

async function showJob(node, id, another, signal) {
  const [top, status, results, player] = [el(''), el('.stack'), el('.stack'), playerOf(id)];
  const bar = progress(() => cancelJob(id));
  const clear = async () => {
    await request(url(`jobs/${id}`), { method: 'DELETE' });
    redraw();
  };
  fill(status, el('.card', bar));
  fill(node, top, el('.stack', status, player, results));
  let shown;
  await follow(
    id,
    (job) => {
      bar.show(`Watching… ${clock(job.seconds)}`, job.done, job.total);
      if (shown === `${job.state} ${job.visits.length}`) return;
      shown = `${job.state} ${job.visits.length}`;
      const ended = job.state !== 'running';
      fill(
        top,
        heading(
          'Video',
          `${job.file}: ${count(job.visits.length, 'visit')}`,
          ended && [
            job.visits.length > 0 &&
              link('Download CSV', 'download', url(`videos/${id}/visits.csv`), '.primary'),
            another,
            button('Clear', 'close', clear),
          ],
        ),
      );
      if (ended) {
        fill(
          status,
          job.message && notice(job.message),
          job.state === 'cancelled' && el('p.muted', `Stopped at ${clock(job.seconds)}.`),
        );
      }
      fill(results, resultsOf(job, player));
    },
    signal,
  );
}

/** The upload under way, which goes on while other pages are shown. */
let sending;

async function send(file, place) {
  const stop = new AbortController();
  const bar = progress(() => stop.abort());
  sending = el('.card', bar);
  redraw();
  try {
    const { job } = await sendVideo(
      file,
      { place },
      (share) => bar.show(`Sending ${file.name}…`, share, 1),
      stop.signal,
    );
    URL.revokeObjectURL(local.address);
    local = { job, address: URL.createObjectURL(file) };
  } finally {
    sending = null;
    if (location.hash === '#/video') redraw();
  }
}

export async function video({ signal }) {
  if (sending) return [heading('Video', SUBTITLE), sending];
  const [{ people }, { jobs }] = await Promise.all([
    get('people', {}, signal),
    get('jobs', {}, signal),
  ]);
  if (people.length === 0) {
    return [
      heading('Video', SUBTITLE),
      empty(
        'video',
        'First, add some people',
        'Facespace needs to know somebody before it can look for them in a clip.',
        link('Add people', 'people', '#/people', '.primary'),
      ),
    ];
  }
  const place = el('input', { type: 'text', placeholder: 'Such as Main corridor', maxlength: 200 });
  const take = ([{ file }]) => send(file, place.value);
  acceptDrops('Drop a clip to see who is in it', take, signal);
  const node = el('');
  const welcome = () =>
    fill(
      node,
      heading('Video', SUBTITLE),
      empty(
        'video',
        'Drop a clip here',
        'MP4, MOV, MKV, AVI, WebM or GIF. Each person’s stay in view is one visit. The clip is not kept.',
        el(
          '.stack',
          field('Place, for the CSV file (optional)', place),
          chooser('Choose a clip', 'upload', { accept: VIDEOS }, take, '.primary'),
        ),
      ),
    );
  const last = jobs.find(({ kind }) => kind === 'video');
  if (last) guarded(showJob)(node, last.job, button('Another clip', 'upload', welcome), signal);
  else welcome();
  return node;
}
