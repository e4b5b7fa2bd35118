// Keeps the keyboard's place when the element that has it goes away.

const FOCUSABLE = 'a[href], button:enabled';

/** The element that last had the focus and its ancestors, each with its place in its parent. */
let trail = [];

addEventListener('focusin', ({ target }) => {
  trail = [];
  for (let node = target; node.parentElement; node = node.parentElement) {
    trail.push({ node, place: [...node.parentElement.children].indexOf(node) });
  }
});

/** If the focus has been lost with its element, gives it to whatever has taken that place. */
export function keepFocus() {
  const level = trail.findIndex(({ node }) => node.isConnected);
  if (level < 1 || document.activeElement !== document.body) return;
  const area = [...document.querySelectorAll('dialog[open]')].at(-1) ?? document.body;
  const { children } = trail[level].node;
  const successor = children[Math.min(trail[level - 1].place, children.length - 1)];
  [successor, ...trail.slice(level).map(({ node }) => node), area]
    .filter((node) => area.contains(node ?? null))
    .map((node) => (node === document.body ? node.querySelector('main') : node))
    .map((node) => (node.matches(`main, ${FOCUSABLE}`) ? node : node.querySelector(FOCUSABLE)))
    .find(Boolean)
    ?.focus({ preventScroll: true });
}
