// The one way in which pages change the gallery: do it, show the new state, and offer to undo it.
import { post } from './api.js';
import { state, sync } from './live.js';
import { replacePage } from './router.js';
import { toast } from './toast.js';

/**
 * Runs `work`, which resolves to what was done in words. If that takes the page's subject away,
 * `next()` gives the page to go on to. `revert` undoes what the gallery's own undo does not reach.
 */
export async function change(work, { next, revert } = {}) {
  const [before, from] = [state.change, location.hash];
  const words = await work();
  const to = location.hash === from && next?.();
  if (to) replacePage(to);
  await sync();
  const made = state.change !== before && state.change;
  const run = async () => {
    if (made) await post('undo', { change: made });
    await revert?.();
    if (to && location.hash === to) replacePage(from);
    await sync();
    toast('Undone.');
  };
  const isPossible = () => !made || state.change === made;
  toast(words, (made || revert) && { isPossible, run });
}
