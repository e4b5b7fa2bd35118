// A picture with boxes on its faces.
import { sendPicture } from '../base/api.js';
import { el } from '../base/dom.js';
import { percent } from '../base/words.js';

const CUT_OUT_SIDE = 240;

/** A canvas showing the file upright. The server decodes it, since it knows more formats. */
export async function preview(file, signal) {
  return toCanvas(await createImageBitmap(await sendPicture('preview', file, {}, signal)));
}

const newCanvas = (width, height) =>
  Object.assign(document.createElement('canvas'), { width, height });

export function toCanvas(source, width = source.width, height = source.height) {
  const canvas = newCanvas(width, height);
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
  const left = start(box.x + box.width / 2, canvas.width);
  const top = start(box.y + box.height / 2, canvas.height);
  const face = newCanvas(CUT_OUT_SIDE, CUT_OUT_SIDE);
  face.getContext('2d').drawImage(canvas, left, top, side, side, 0, 0, face.width, face.height);
  return face;
}

const overlap = (a, b) =>
  a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

/**
 * Puts each label below or above its box, where it covers no other face or label. One that has no
 * room shows only while its box is pointed at. The selected face chooses first.
 */
function placeLabels(frame) {
  const bounds = frame.getBoundingClientRect();
  const marks = [...frame.querySelectorAll('.box')].sort(
    (a, b) => b.matches('[aria-pressed=true]') - a.matches('[aria-pressed=true]'),
  );
  const taken = marks.map((mark) => mark.getBoundingClientRect());
  marks.forEach((mark, own) => {
    const label = mark.firstChild;
    label.style.marginLeft = 0;
    const { left, right } = label.getBoundingClientRect();
    const shift = Math.max(0, bounds.left - left) - Math.max(0, right - bounds.right);
    label.style.marginLeft = `${shift}px`;
    const fits = (side) => {
      mark.dataset.label = side;
      const area = label.getBoundingClientRect();
      const isFree = taken.every((other, i) => i === own || !overlap(area, other));
      return isFree && area.top >= bounds.top && area.bottom <= bounds.bottom && taken.push(area);
    };
    if (!['below', 'above', 'inside'].some(fits)) mark.dataset.label = 'none';
  });
}

addEventListener('resize', () => document.querySelectorAll('.photo').forEach(placeLabels));

/** Frames a canvas, picture or video of this size, with a button on each {box, label, kind}. */
export function photo(media, { width, height }, marks, selected, onPick) {
  const button = ({ box, label, kind }, i) => {
    const [left, top] = [Math.max(0, box.x) / width, Math.max(0, box.y) / height];
    const right = Math.min(1, (box.x + box.width) / width);
    const bottom = Math.min(1, (box.y + box.height) / height);
    const style = {
      left: percent(left),
      top: percent(top),
      width: percent(right - left),
      height: percent(bottom - top),
    };
    return el(
      'button.box',
      {
        type: 'button',
        class: kind,
        style,
        'aria-pressed': i === selected,
        onclick: () => onPick(i),
      },
      el('span', label),
    );
  };
  return el(
    '.photo',
    { style: { '--shape': width / height, '--pixels': `${width}px` }, after: placeLabels },
    media,
    el('.boxes', marks.map(button)),
  );
}
