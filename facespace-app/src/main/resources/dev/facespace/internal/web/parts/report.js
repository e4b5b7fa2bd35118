// Making the report, and the links to it.
import { url } from '../base/api.js';
import { dialog } from '../base/dialog.js';
import { el } from '../base/dom.js';
import { cancelJob, isRunning, startJob, state } from '../base/live.js';
import { chosenTheme } from '../base/theme.js';
import { button, jobProgress, notice } from '../base/ui.js';

const ABOUT =
  'One page with the eigenfaces, the spectrum, the people and the accuracy. ' +
  'It shows their faces and names, so share it with care.';

export async function makeReport() {
  const number = await startJob('reports');
  const job = () => state.jobs.find((one) => one.job === number);
  const address = (theme) => url(`reports/${number}`, { theme });
  const view = ({ close }) => {
    if (isRunning(job())) return jobProgress(job());
    const isDone = job()?.state === 'done';
    return el(
      '.stack',
      isDone ? el('p', ABOUT) : notice(job()?.message ?? 'The report was stopped. Make it again.'),
      el(
        '.actions.end',
        button('Close', null, () => close()),
        isDone && [
          el('a.button', { href: address(), download: 'facespace-report.html' }, 'Download'),
          el(
            'a.button.primary',
            { href: address(chosenTheme()), target: '_blank' },
            'Open the report',
          ),
        ],
      ),
    );
  };
  await dialog('The report', view).closed;
  if (isRunning(job())) await cancelJob(job());
}
