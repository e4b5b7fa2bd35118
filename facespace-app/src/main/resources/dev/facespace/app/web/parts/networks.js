// The download of missing networks, or how to add them, above whichever page is shown.
import { el } from '../base/dom.js';
import { isRunning, lastJob, startJob, state } from '../base/live.js';
import { button, jobProgress, list } from '../base/ui.js';

const advice = (job) =>
  el(
    'details',
    el('summary', 'How to add it'),
    el(
      '.stack',
      job?.message && el('p.muted', job.message),
      el(
        'p',
        'Download this on any machine, and put it in a folder on the one that runs Facespace:',
      ),
      list(
        state.missingNetworks.map(({ title, purpose, address }) => [
          el('a', { href: address, rel: 'noreferrer', target: '_blank' }, title),
          `, which ${purpose}`,
        ]),
      ),
      el('p', 'Then run ', el('code', 'facespace networks add FOLDER'), ' and try again.'),
    ),
  );

export function networksView() {
  const job = lastJob('networks');
  if (isRunning(job)) return el('aside.card.banner', jobProgress(job));
  const titles = state.missingNetworks.map(({ title }) => title);
  return (
    titles.length > 0 &&
    el(
      'aside.card.banner.stack',
      el(
        '.spread',
        el('strong', `Facespace lacks ${titles.join(' and ')}, and needs that to know faces well.`),
        button('Try again', 'download', () => startJob('networks')),
      ),
      advice(job),
    )
  );
}
