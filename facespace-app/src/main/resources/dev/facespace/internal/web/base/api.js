// The HTTP API, as /api/openapi.json describes it.

/** A refusal, with the server's words. Status 0 means that no answer came. */
export class Problem extends Error {
  constructor(status, message) {
    super(status === 401 ? 'You had been signed out.' : message);
    this.status = status;
    if (status === 401) dispatchEvent(new Event('signedout'));
  }
}

/** What /api/server says: the gallery's name, the album and the limits. */
export const server = {};

function unreachable(error) {
  throw error?.name === 'AbortError'
    ? error
    : new Problem(0, 'Facespace does not answer. Check that it is still running, then try again.');
}

/** A list gives its parameter once for each item. */
export function search(query) {
  const pairs = Object.entries(query).flatMap(([name, value]) =>
    [value].flat().flatMap((one) => (one == null || one === '' ? [] : [[name, one]])),
  );
  return pairs.length > 0 ? `?${new URLSearchParams(pairs)}` : '';
}

export const url = (path, query = {}) => `/api/${path}${search(query)}`;

/** An error without words comes from a proxy, whose server is down. */
const refusal = (status, body) => (body?.detail ? new Problem(status, body.detail) : unreachable());

export async function request(address, options) {
  const response = await fetch(address, options).catch(unreachable);
  if (response.status === 204) return null;
  const isJson = response.headers.get('Content-Type')?.includes('json');
  const body = await (isJson ? response.json() : response.blob()).catch(unreachable);
  if (!response.ok) throw refusal(response.status, body);
  return body;
}

export const get = (path, query, signal) => request(url(path, query), { signal });

export const post = (path, body = {}) =>
  request(url(path), {
    method: 'POST',
    headers: { 'Content-Type': 'application/json' },
    body: JSON.stringify(body),
  });

export const erase = (path) => request(url(path), { method: 'DELETE' });

export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** Sends a file that is within its limit, and again for as long as the server is busy. */
async function upload(file, limit, send) {
  if (file.size > limit) {
    const words = `${file.name} is over the limit of ${limit / 1e6} MB. Use a smaller copy.`;
    throw new Problem(413, words);
  }
  for (;;) {
    try {
      return await send();
    } catch (error) {
      if (error.status !== 429) throw error;
      await pause(1000);
    }
  }
}

export const sendPicture = (path, file, query, signal) =>
  upload(file, server.limits.pictureBytes, () =>
    request(url(path, { file: file.name, ...query }), { method: 'POST', body: file, signal }),
  );

/** Sends a video, telling the share that has gone. Only XMLHttpRequest reports that. */
export const sendVideo = (file, query, onShare, signal) =>
  upload(file, server.limits.videoBytes, async () => {
    signal.throwIfAborted();
    const sending = new XMLHttpRequest();
    sending.open('POST', url('videos', { file: file.name, ...query }));
    sending.responseType = 'json';
    sending.upload.onprogress = (event) => onShare(event.loaded / event.total);
    signal.addEventListener('abort', () => sending.abort());
    await new Promise((resolve) => {
      sending.onloadend = resolve;
      sending.send(file);
    });
    signal.throwIfAborted();
    if (sending.status !== 202) throw refusal(sending.status, sending.response);
    return sending.response;
  });

/** An enrolled face's aligned crop, by the number of its enrolment. */
export const cropUrl = (number) => url(`faces/${number}`);

/** Any face's thumbnail, by its id. */
export const faceUrl = (id) => url(`photos/${id}/face`);
