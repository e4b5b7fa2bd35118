// Looking for the album's new, moved and deleted photos.
import { server } from '../base/api.js';
import { el } from '../base/dom.js';
import { isRunning, lastJob, startJob, state } from '../base/live.js';
import { jobProgress, jobTrouble, notice } from '../base/ui.js';
import { count } from '../base/words.js';

/** A photo that stays out of reach does not start scan after scan. */
const REST_MILLISECONDS = 30_000;

let restsUntil = 0;

export const scan = () => startJob('album/update');

/** Scans unless the user has cancelled the last scan. A busy server is asked another time. */
export function scanUnasked() {
  const last = lastJob('album');
  if (server.album && state.isOnline && !isRunning(last) && last?.state !== 'cancelled') {
    scan().catch(() => {});
  }
}

/** The progress or the outcome of the last scan. */
export function scanView() {
  const job = lastJob('album');
  if (!job) return null;
  if (isRunning(job)) return el('.card.floating', jobProgress(job));
  if (job.absent) {
    return notice(
      `The folder ${server.album} is empty or out of reach, so its index is kept as it was. ` +
        'Check its disk. If it has moved, start Facespace with --album and the new folder.',
    );
  }
  return [
    jobTrouble(job, `${count(job.noteCount, 'note')} on photos and tags`),
    job.state === 'cancelled' && el('p.muted', 'Stopped. The next search goes on from here.'),
  ];
}

addEventListener('picturemissing', () => {
  if (Date.now() < restsUntil) return;
  restsUntil = Date.now() + REST_MILLISECONDS;
  scanUnasked();
});
