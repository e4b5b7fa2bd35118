// The webcam: its picture, and single frames of it.
import { toCanvas } from './photo.js';

const FAILURES = {
  NotAllowedError: 'The browser did not allow the camera. Allow it for this page, then try again.',
  NotFoundError: 'No camera was found. Connect one, or choose a photo instead.',
  NotReadableError: 'The camera is in use by another program. Close that, then try again.',
};

/** Resolves to a playing video. The camera goes off with the signal. */
export async function openCamera(signal) {
  if (!navigator.mediaDevices) {
    throw new Error(
      'Browsers allow the camera only on the computer that runs Facespace, or over HTTPS.',
    );
  }
  const stream = await navigator.mediaDevices
    .getUserMedia({ video: { width: { ideal: 960 } } })
    .catch((error) => {
      throw new Error(FAILURES[error.name] ?? `The camera could not be started: ${error.message}`);
    });
  const switchOff = () => stream.getTracks().forEach((track) => track.stop());
  if (signal.aborted) switchOff();
  signal.throwIfAborted();
  signal.addEventListener('abort', switchOff);
  const video = document.createElement('video');
  Object.assign(video, { playsInline: true, autoplay: true, muted: true, srcObject: stream });
  video.setAttribute('aria-label', 'The camera');
  await video.play();
  return video;
}

/** The present frame, as a file. */
export async function snap(video) {
  const canvas = toCanvas(video, video.videoWidth, video.videoHeight);
  const blob = await new Promise((resolve) => canvas.toBlob(resolve, 'image/jpeg', 0.92));
  return new File([blob], 'camera.jpg');
}
