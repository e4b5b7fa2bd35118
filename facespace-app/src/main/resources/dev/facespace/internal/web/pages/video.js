// Takes clips, and lists them: waiting, running and finished.
import { get } from '../base/api.js';
import { el } from '../base/dom.js';
import { isRunning, live } from '../base/live.js';
import { href } from '../base/router.js';
import {
  button,
  empty,
  field,
  heading,
  iconButton,
  input,
  jobProgress,
  link,
  loaded,
  notice,
  progress,
} from '../base/ui.js';
import { clock, count } from '../base/words.js';
import { clearJob, drop, send, unlistedUploads, videoJobs } from '../parts/clips.js';
import { acceptDrops, chooser } from '../parts/files.js';

const VIDEOS = 'video/*,.mkv,.avi,.gif,.mts,.ts';
const SUBTITLE = 'Find out who appears in a clip, and when.';

/** How far a clip has been watched, or why no further. */
export const clipStatus = (job) => [
  isRunning(job) && jobProgress(job, `Watching… ${clock(job.seconds)}`),
  job.message && notice(job.message),
  job.state === 'cancelled' && el('p.muted', `Stopped at ${clock(job.seconds)}.`),
];

const row = (key, title, actions, status) =>
  el('li.card.stack', { key }, el('.spread', title, el('.actions', actions)), status);

const jobRow = (job) =>
  row(
    job.job,
    el(
      'span',
      el('a', { href: href('clip', { job: job.job }) }, el('strong', job.file)),
      el('span.muted', ` ${count(job.visitCount, 'visit')}`),
    ),
    !isRunning(job) && iconButton(`Clear ${job.file}`, 'close', () => clearJob(job.job)),
    clipStatus(job),
  );

function uploadRow(upload) {
  const { key, file, place, share, job, failure } = upload;
  const title = el('strong', file.name);
  if (!job && !failure) {
    const words = share === undefined ? 'Waiting for its turn…' : 'Sending…';
    return row(
      key,
      title,
      null,
      progress(words, share ?? 0, 1, () => drop(upload)),
    );
  }
  const again = () => {
    drop(upload);
    send(file, place);
  };
  return row(
    key,
    title,
    [
      button('Send again', 'refresh', again),
      iconButton(`Clear ${file.name}`, 'close', () => drop(upload)),
    ],
    notice(failure ?? 'Facespace has restarted, and no longer has this clip’s visits.'),
  );
}

export function video({ memory, signal }) {
  const known = live(() => get('people', {}, signal), signal, 'enrolled');
  const take = (files) => files.forEach(({ file }) => send(file, memory.place));
  acceptDrops('Drop clips to see who is in them', take, signal);
  const sources = () => [
    field(
      'Place, for the CSV file (optional)',
      input(memory, 'place', { placeholder: 'Such as Main corridor', maxlength: 200 }),
    ),
    chooser('Choose clips', 'upload', { accept: VIDEOS, multiple: true }, take, '.primary'),
  ];
  const welcome = ({ people }) =>
    people.length === 0
      ? empty(
          'video',
          'First, add some people',
          'Facespace needs to know somebody before it can look for them in a clip.',
          link('Add people', 'people', '#/people', '.primary'),
        )
      : empty(
          'video',
          'Drop clips here',
          'MP4, MOV, MKV, AVI, WebM or GIF. Each person’s stay in view is one visit. ' +
            'The clips are not kept.',
          el('.stack', sources()),
        );
  return () => {
    const rows = [...unlistedUploads().toReversed().map(uploadRow), ...videoJobs().map(jobRow)];
    return rows.length === 0
      ? [heading('Video', SUBTITLE), loaded(known, welcome)]
      : [heading('Video', SUBTITLE, el('.inline', sources())), el('ul.clips.stack', rows)];
  };
}
