// The HTTP API, as /api/openapi.json describes it.

/** A refusal, with the server's words. Status 0 means that no answer came. */
export class Problem extends Error {
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/** What /api/server says: the gallery's name, the album and the limits. */
export const server = {};

const UNREACHABLE = 'Facespace does not answer. Check that it is still running, then try again.';

export function url(path, query = {}) {
  const given = Object.entries(query).filter(([, value]) => value != null);
  return `/api/${path}${given.length ? `?${new URLSearchParams(given)}` : ''}`;
}

export async function request(address, options) {
  const response = await fetch(address, options).catch((error) => {
    throw error.name === 'AbortError' ? error : new Problem(0, UNREACHABLE);
  });
  if (!response.ok) throw new Problem(response.status, (await response.json()).detail);
  if (response.status === 204) return null;
  return response.headers.get('Content-Type').includes('json') ? response.json() : response.blob();
}

export const get = (path, query, signal) => request(url(path, query), { signal });

export const post = (path, body = {}, signal) =>
  request(url(path), {
    method: 'POST',
    headers: { 'Content-Type': 'application/json' },
    body: JSON.stringify(body),
    signal,
  });

function checkSize(file, limit) {
  if (file.size > limit) {
    throw new Problem(
      413,
      `${file.name} is over the limit of ${limit / 1e6} MB. Use a smaller copy.`,
    );
  }
}

/** Sends a picture. If the server is busy, it waits and tries again. */
export async function sendPicture(path, file, query, signal) {
  checkSize(file, server.limits.pictureBytes);
  for (;;) {
    try {
      return await request(url(path, { file: file.name, ...query }), {
        method: 'POST',
        body: file,
        signal,
      });
    } catch (error) {
      if (error.status !== 429) throw error;
      await pause(1000);
    }
  }
}

/** Sends a video, telling the share that has gone. Only XMLHttpRequest reports that. */
export function sendVideo(file, query, onShare, signal) {
  return new Promise((resolve, reject) => {
    checkSize(file, server.limits.videoBytes);
    const sending = new XMLHttpRequest();
    sending.open('POST', url('videos', { file: file.name, ...query }));
    sending.responseType = 'json';
    sending.upload.onprogress = (event) => onShare(event.loaded / event.total);
    sending.onload = () =>
      sending.status < 400
        ? resolve(sending.response)
        : reject(new Problem(sending.status, sending.response.detail));
    sending.onerror = () => reject(new Problem(0, UNREACHABLE));
    sending.onabort = () => reject(signal.reason);
    signal.addEventListener('abort', () => sending.abort());
    sending.send(file);
  });
}

export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** Asks after a job until it has ended, and gives its last state. */
export async function follow(id, onState, signal) {
  for (;;) {
    const job = await get(`jobs/${id}`, {}, signal);
    onState(job);
    if (job.state !== 'running') return job;
    await pause(300);
  }
}

export const cancelJob = (id) => post(`jobs/${id}/cancel`);

export const faceUrl = (id) => url(`faces/${id}`);
