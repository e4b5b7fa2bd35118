// Keeps the document in step with a description of it. Elements that stay are changed in place, so
// a redraw keeps focus, typing and scrolling. Strings only ever become text or attribute values.

const SVG_TAGS = new Set(['svg', 'path']);

/** The settings that are not attributes. `after(element)` runs once each drawing is complete. */
const SPECIAL = new Set(['key', 'class', 'after']);
const PROPERTIES = new Set(['value', 'checked']);

/** What each element was last drawn from. */
const drawn = new WeakMap();

class Description {
  constructor(selector, settings, children) {
    Object.assign(this, { selector, settings, children });
  }
}

/**
 * `el('a.button', {href, onclick}, child, ...)`. A child is a description, a string, a node that is
 * shown as it is, a list of them, or false. Siblings that come and go need a `key`.
 */
export function el(selector, ...content) {
  const settings = content[0]?.constructor === Object ? content.shift() : {};
  return new Description(selector, settings, content);
}

function identity(child) {
  if (child instanceof Description) return `${child.selector} ${child.settings.key}`;
  return child instanceof Node ? child : 'text';
}

function identityOf(node) {
  if (node instanceof Text) return 'text';
  return drawn.has(node) ? identity(drawn.get(node)) : node;
}

/** Makes an element's children match the content. */
export function render(parent, content) {
  const hooks = [];
  updateChildren(parent, [content], hooks);
  hooks.forEach((hook) => hook());
}

function updateChildren(parent, content, hooks) {
  const children = content.flat(Infinity).filter((child) => child || child === 0);
  const spare = Map.groupBy(parent.childNodes, identityOf);
  const nodes = children.map((child) => spare.get(identity(child))?.shift() ?? create(child));
  [...spare.values()].flat().forEach((node) => node.remove());
  let next = parent.firstChild;
  nodes.forEach((node, i) => {
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
    if (children[i] instanceof Description) update(node, children[i], hooks);
    else if (node instanceof Text && node.data !== `${children[i]}`) node.data = children[i];
  });
}

function create(child) {
  if (!(child instanceof Description)) return child instanceof Node ? child : new Text();
  const [tag] = child.selector.split('.');
  return SVG_TAGS.has(tag)
    ? document.createElementNS('http://www.w3.org/2000/svg', tag)
    : document.createElement(tag || 'div');
}

function update(node, description, hooks) {
  if (drawn.get(node) === description) return;
  const { selector, settings, children } = description;
  const before = drawn.get(node)?.settings ?? {};
  drawn.set(node, description);
  const classes = [...selector.split('.').slice(1), settings.class || ''].join(' ').trim();
  if (classes !== (node.getAttribute('class') ?? '')) node.setAttribute('class', classes);
  updateChildren(node, children, hooks);
  for (const [name, value] of Object.entries({ ...unset(before), ...settings })) {
    if (PROPERTIES.has(name) && value !== undefined) {
      if (!(name in before) || `${node[name]}` !== `${value}`) node[name] = value;
    } else if (value !== before[name] && !SPECIAL.has(name)) {
      set(node, name, value);
    }
  }
  if (settings.after) hooks.push(() => settings.after(node));
}

const unset = (settings) => Object.fromEntries(Object.keys(settings).map((name) => [name]));

function set(node, name, value) {
  if (name.startsWith('on')) {
    node[name] = value ? (event) => act(node, value, event) : null;
  } else if (name === 'style') {
    Object.entries(value ?? {}).forEach((property) => node.style.setProperty(...property));
  } else if (value == null || (value === false && !name.startsWith('aria-'))) {
    node.removeAttribute(name);
  } else {
    node.setAttribute(name, value === true && !name.startsWith('aria-') ? '' : value);
  }
}

/** An element whose handler is still at work is busy, and takes no further event. */
function act(node, handler, event) {
  if (event.type === 'submit') event.preventDefault();
  if (node.hasAttribute('aria-busy')) return;
  attempt(async () => {
    const result = handler(event);
    if (!(result instanceof Promise)) return;
    node.setAttribute('aria-busy', 'true');
    await result.finally(() => node.removeAttribute('aria-busy'));
  });
}

/** Runs what the user asked for, redraws, and announces a failure. */
export async function attempt(work) {
  try {
    draw();
    await work();
  } catch (error) {
    if (error.name !== 'AbortError') dispatchEvent(new CustomEvent('failure', { detail: error }));
  }
  draw();
}

let isDue = false;

/** Asks for the app to be drawn from its state, once the running code has ended. */
export function draw() {
  if (isDue) return;
  isDue = true;
  queueMicrotask(() => {
    isDue = false;
    dispatchEvent(new Event('draw'));
  });
}

// The second click of a double click would land on whatever the first one has brought up.
addEventListener(
  'click',
  (event) => {
    if (event.detail > 1 && !event.target.closest('input, video, .repeats')) {
      event.preventDefault();
      event.stopPropagation();
    }
  },
  { capture: true },
);
