// Keeps the keyboard's place when the element that has it goes away.

/** The element that last had the focus, and where it was last seen. */
let last;

function remember(element) {
  const { x, y, width } = element.getBoundingClientRect();
  if (width > 0) last = { element, x, y };
}

addEventListener('focusin', ({ target }) => remember(target));

/** Runs a drawing. If that takes the focus away with its element, the nearest control gets it. */
export function keepingFocus(drawing) {
  if (last) remember(last.element);
  drawing();
  if (!last || last.element.isConnected || document.activeElement !== document.body) return;
  const area = [...document.querySelectorAll('main, dialog[open]')].at(-1);
  const distance = (control) => {
    const { x, y, width } = control.getBoundingClientRect();
    return width > 0 ? Math.hypot(x - last.x, y - last.y) : Infinity;
  };
  const controls = [...area.querySelectorAll('a[href], button:enabled')];
  const distances = controls.map(distance);
  (controls[distances.indexOf(Math.min(...distances))] ?? area).focus({ preventScroll: true });
}
