// Plays a clip, by the clock of its visits.
import { draw } from '../base/dom.js';

/**
 * A video element that stays hidden unless the browser can play the clip. Visits count from the
 * first frame, while some browsers keep the clip's own timestamps.
 */
export function createPlayer(src) {
  const video = Object.assign(document.createElement('video'), { controls: true, hidden: true });
  const player = { video, hasFailed: false };
  const firstFrame = new Promise((resolve) => {
    if (!video.requestVideoFrameCallback) resolve(0);
    else video.requestVideoFrameCallback((now, { mediaTime }) => resolve(mediaTime));
  });
  video.onloadeddata = video.onerror = () => {
    video.hidden = player.hasFailed = !video.videoWidth;
    draw();
  };
  video.src = src;
  player.seek = async (seconds) => {
    const time = (await firstFrame) + seconds;
    // Such a browser finds the true end only as it reads on, and stops short of it until then.
    const go = () => {
      video.ondurationchange = time > video.duration ? go : null;
      video.currentTime = time;
    };
    go();
  };
  return player;
}
