// Face tags: reading them from the album's photos, and writing the names to sidecars.
import { dialog } from '../base/dialog.js';
import { el } from '../base/dom.js';
import { isRunning, startJob, state } from '../base/live.js';
import { button, jobProgress, jobTrouble, notice } from '../base/ui.js';
import { count } from '../base/words.js';
import { scan } from './scan.js';

function outcome(job) {
  const unsure = job.unsure > 0 && ` ${count(job.unsure, 'less certain name')} left out.`;
  const sidecars = count(job.written, 'sidecar');
  const done = job.dryRun ? `This would write ${sidecars}` : `Wrote ${sidecars}`;
  return el('p', el('strong', `${done}; ${job.unchanged} unchanged.`), unsure);
}

export async function showTags() {
  let [number, all] = [await startJob('album/tags', { dryRun: true }), false];
  const start = async (dryRun) => {
    number = await startJob('album/tags', { dryRun, all });
  };
  const choose = ({ target }) => {
    all = target.checked;
    return start(true);
  };
  dialog('Face tags', ({ close }) => {
    const job = state.jobs.find((one) => one.job === number);
    const isDone = job?.state === 'done';
    return el(
      '.stack',
      el(
        'p.muted',
        'Names from digiKam, Lightroom and the like are imported whenever Facespace looks for new ' +
          'photos. Its own names can be written to .xmp files beside the photos, which never change.',
      ),
      el(
        'label.check',
        el('input', { type: 'checkbox', checked: all, disabled: isRunning(job), onchange: choose }),
        'Also write the names that are less certain',
      ),
      !job && notice('Facespace has restarted. Close this, and try again.'),
      isRunning(job) && jobProgress(job, job.dryRun ? 'Checking…' : undefined),
      isDone && outcome(job),
      job && jobTrouble(job, `${count(job.noteCount, 'sidecar')} left alone`),
      el(
        '.actions.end',
        button('Close', null, () => close()),
        button('Import tags', 'refresh', () => scan().then(() => close())),
        isDone &&
          job.dryRun &&
          job.written > 0 &&
          button('Write tags', 'tag', () => start(false), '.primary'),
      ),
    );
  });
}
