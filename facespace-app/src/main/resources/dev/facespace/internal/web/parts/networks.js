// The download of missing networks, or how to add them, above whichever page is shown.
import { el } from '../base/dom.js';
import { isRunning, lastJob, startJob, state } from '../base/live.js';
import { button, jobProgress, list } from '../base/ui.js';

const advice = (job) =>
  el(
    'details',
    el('summary', 'How to add a network'),
    el(
      '.stack',
      el('p', 'Without its networks, Facespace knows faces less well or not at all.'),
      job?.message && el('p.muted', job.message),
      el('p', 'On any machine, download the following. Copy it to a folder where Facespace runs.'),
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
        el('strong', `Facespace lacks ${titles.join(' and ')}.`),
        button('Try again', 'download', () => startJob('networks')),
      ),
      advice(job),
    )
  );
}
