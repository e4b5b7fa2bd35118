// The server's state. One poll notices every change, whoever made it, and reloads what is shown.
import { get, post, server } from './api.js';
import { draw } from './dom.js';

const POLL_MILLISECONDS = { busy: 300, idle: 1500 };

/** A server that takes longer than this counts as gone. */
const PATIENCE_MILLISECONDS = 10_000;

/** What /api/state last said, and whether the server answers and knows this browser. */
export const state = { jobs: [], missingNetworks: [], isOnline: true, isSignedIn: undefined };

const watched = new Set();

/** Runs work one call at a time. Those who ask meanwhile share one further run. */
function serial(work) {
  let running = Promise.resolve();
  let waiting;
  return () =>
    (waiting ??= running.then(() => {
      waiting = undefined;
      return (running = work());
    }));
}

/**
 * Something read from the server, and read again after each change there, until the signal. It has
 * a `value` or an `error`, and neither at first. With `follows` set to 'enrolled', only a change to
 * the enrolled faces counts.
 */
export function live(read, signal, follows = 'revision') {
  const data = {
    follows,
    reload: serial(async () => {
      if (signal.aborted) return;
      try {
        Object.assign(data, { value: await read(), error: undefined, isBehind: false });
      } catch (error) {
        data.isBehind = error.status === 0;
        if (!data.isBehind || !data.value) Object.assign(data, { value: undefined, error });
      }
      draw();
    }),
  };
  data.loaded = data.reload();
  watched.add(data);
  signal.addEventListener('abort', () => watched.delete(data));
  return data;
}

/** Resolves once everything that is shown has been read for the first time. */
export const allLoaded = () => Promise.all([...watched].map(({ loaded }) => loaded));

let reloading;
let timer;

const poll = serial(async () => {
  clearTimeout(timer);
  try {
    const patience = AbortSignal.timeout(PATIENCE_MILLISECONDS);
    const now = await get('state', {}, patience);
    if (now.run !== state.run) Object.assign(server, await get('server', {}, patience));
    const isBack = now.run !== state.run || !state.isOnline;
    const stale = [...watched].filter(
      ({ follows, isBehind }) => isBack || isBehind || now[follows] !== state[follows],
    );
    Object.assign(state, now, { isOnline: true, isSignedIn: true });
    if (stale.length > 0) reloading = Promise.all(stale.map((data) => data.reload()));
  } catch (error) {
    state.isOnline = error.status === 401;
  }
  draw();
  const isBusy = state.jobs.some(isRunning) && state.isOnline;
  if (state.isSignedIn !== false && !document.hidden) {
    timer = setTimeout(poll, POLL_MILLISECONDS[isBusy ? 'busy' : 'idle']);
  }
});

/** Asks for the state now. Resolves once what is shown matches it. */
export async function sync() {
  await poll();
  await reloading;
}

export const isRunning = (job) => job?.state === 'running';

/** The newest job of a kind. */
export const lastJob = (kind) => state.jobs.find((job) => job.kind === kind);

/** Starts a job, and resolves to its number once the state lists it. */
export async function startJob(path, body) {
  const { job } = await post(path, body);
  await poll();
  return job;
}

export const cancelJob = ({ job }) => post(`jobs/${job}/cancel`).then(sync);

addEventListener('signedout', () => {
  Object.assign(state, { isSignedIn: false, jobs: [] });
  draw();
});
document.addEventListener('visibilitychange', poll);
