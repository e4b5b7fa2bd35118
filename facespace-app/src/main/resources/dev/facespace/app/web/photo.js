// A picture with boxes on its faces.
import { sendPicture } from './api.js';
import { el, percent } from './dom.js';

/** A canvas showing the file upright. The server decodes it, since it knows more formats. */
export async function preview(file, signal) {
  return toCanvas(await createImageBitmap(await sendPicture('preview', file, {}, signal)));
}

export function toCanvas(source, width = source.width, height = source.height) {
  const canvas = el('canvas', { width, height });
  canvas.getContext('2d').drawImage(source, 0, 0, width, height);
  return canvas;
}

/** The square around one face. The box is measured in a picture `fullWidth` wide. */
export function cutOut(canvas, box, fullWidth) {
  const scale = canvas.width / fullWidth;
  const side = Math.min(
    1.25 * scale * Math.max(box.width, box.height),
    canvas.width,
    canvas.height,
  );
  const start = (centre, length) => Math.max(0, Math.min(scale * centre - side / 2, length - side));
  const face = el('canvas', { width: 240, height: 240 });
  face
    .getContext('2d')
    .drawImage(
      canvas,
      start(box.x + box.width / 2, canvas.width),
      start(box.y + box.height / 2, canvas.height),
      side,
      side,
      0,
      0,
      240,
      240,
    );
  return face;
}

/**
 * Frames a canvas, picture or video of this size. `mark` puts a button on each {box, label, kind}.
 * It keeps the buttons that it has, so that a click on a moving picture is not lost.
 */
export function photo(media, { width, height }, onPick) {
  const boxes = el('.boxes');
  const node = el('.photo', { style: { aspectRatio: `${width} / ${height}` } }, media, boxes);
  node.style.setProperty('--shape', width / height);
  node.mark = (marks, selected) => {
    [...boxes.children].slice(marks.length).forEach((old) => old.remove());
    marks.forEach(({ box, label, kind }, i) => {
      const mark =
        boxes.children[i] ??
        boxes.appendChild(el('button', { type: 'button', onclick: () => onPick?.(i) }, el('span')));
      const [left, top] = [Math.max(0, box.x) / width, Math.max(0, box.y) / height];
      const right = Math.min(1, (box.x + box.width) / width);
      const bottom = Math.min(1, (box.y + box.height) / height);
      mark.className = `box ${kind} ${bottom > 0.9 ? 'inside' : ''}`;
      mark.ariaPressed = i === selected;
      mark.firstChild.textContent = label;
      Object.assign(mark.style, {
        left: percent(left),
        top: percent(top),
        width: percent(right - left),
        height: percent(bottom - top),
      });
    });
  };
  return node;
}
