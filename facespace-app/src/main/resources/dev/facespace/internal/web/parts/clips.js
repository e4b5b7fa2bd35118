// The clips that this tab has sent or is yet to send. They go one by one, whichever page is shown.
import { erase, pause, sendVideo } from '../base/api.js';
import { draw } from '../base/dom.js';
import { isRunning, state, sync } from '../base/live.js';

/** More at once would finish no sooner, and would leave no place for the album's scan. */
const MOST_WATCHED = 2;

/** Each has its `file`, and in turn a `share` that is sent, and a `job` or a `failure`. */
const uploads = [];

let queue = Promise.resolve();

export const videoJobs = () => state.jobs.filter(({ kind }) => kind === 'video');

/** Those that the server does not list: not sent yet, failed, or lost in its restart. */
export const unlistedUploads = () => uploads.filter(({ job, run }) => !job || run !== state.run);

/** The user's own copy of a job's clip, if it was sent from this tab. */
export const fileOf = (number) => uploads.find(({ job }) => job === number)?.file;

async function transmit(upload) {
  const { file, place, stop } = upload;
  const onShare = (share) => {
    upload.share = share;
    draw();
  };
  try {
    while (videoJobs().filter(isRunning).length >= MOST_WATCHED && !stop.signal.aborted) {
      await pause(300).then(sync);
    }
    const { job } = await sendVideo(file, { place }, onShare, stop.signal);
    await sync();
    Object.assign(upload, { job, run: state.run });
  } catch (error) {
    upload.failure = error.message;
  }
  draw();
}

export function send(file, place) {
  const upload = { file, place, key: Math.random(), stop: new AbortController() };
  uploads.push(upload);
  queue = queue.then(() => transmit(upload));
}

export function drop(upload) {
  upload.stop.abort();
  uploads.splice(uploads.indexOf(upload), 1);
}

export async function clearJob(number) {
  await erase(`jobs/${number}`);
  uploads.filter(({ job }) => job === number).forEach(drop);
  await sync();
}

addEventListener('beforeunload', (event) => {
  if (uploads.some(({ job, failure }) => !job && !failure)) event.preventDefault();
});
