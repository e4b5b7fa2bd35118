// What takes seconds in a large gallery, and is asked for ahead of its page.
import { get, pause } from '../base/api.js';
import { allLoaded, state } from '../base/live.js';

/** The first page's thumbnails come first. */
const DELAY_MILLISECONDS = 3000;

let preparedRun;

/** Face space, which is empty while nobody is enrolled. */
export const readSpace = async (signal) =>
  (await get('people', {}, signal)).people.some(({ faces }) => faces > 0)
    ? get('space', { quick: true }, signal)
    : {};

/** Has a server that has just started work out Face space and Review. Their pages tell of a failure. */
export async function prepareSlowPages() {
  if (preparedRun === state.run) return;
  preparedRun = state.run;
  await allLoaded().then(() => pause(DELAY_MILLISECONDS));
  await readSpace()
    .then(() => get('review'))
    .catch(() => {});
}
