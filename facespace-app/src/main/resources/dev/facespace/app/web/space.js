// Face space: a face redrawn from its weights on the eigenfaces.
import { cancelJob, follow, get, post, url } from './api.js';
import { count, el, fill } from './dom.js';
import { scatter } from './scatter.js';
import {
  button,
  dialog,
  empty,
  field,
  guarded,
  heading,
  link,
  notice,
  picture,
  progress,
} from './ui.js';

const SUBTITLE = 'Every face is the average face plus a mix of a few patterns, the eigenfaces.';

/** How far a slider goes, in standard deviations. */
const REACH = 4;

/** Loads only the latest of the addresses that it is given, one at a time. */
function liveImage(alt) {
  let wanted;
  const catchUp = () => image.getAttribute('src') !== wanted && image.setAttribute('src', wanted);
  const image = el('img', { alt, onload: catchUp, onerror: catchUp });
  image.show = (address) => {
    wanted = address;
    if (image.complete) catchUp();
  };
  return image;
}

function slider(label, settings, oninput) {
  const input = el('input', { type: 'range', 'aria-label': label, oninput, ...settings });
  const output = el('span.muted');
  return { input, output, node: el('', el('.spread.fine', el('strong', label), output), input) };
}

/** The sliders and the two pictures. `start(face)` sets them to a face, or to the average. */
function mixer({ components, shares, faces }) {
  const [original, rebuilt, caption] = [
    liveImage('The starting face'),
    liveImage('The redrawn face'),
    el('figcaption'),
  ];
  const firsts = [...Map.groupBy(faces, ({ name }) => name).values()].map(([first]) => first);
  const explained = el('p.muted.fine');
  let from;
  const draw = () => {
    const kept = amount.input.valueAsNumber;
    const share = shares.slice(0, kept).reduce((sum, one) => sum + one, 0);
    amount.output.textContent = `${kept} of ${components}`;
    explained.textContent = `They hold ${Math.round(100 * share)}% of what differs between the faces.`;
    axes.forEach(({ input, output }, axis) => {
      input.disabled = axis >= kept;
      output.textContent = input.valueAsNumber.toFixed(1).replace('-0.0', '0.0').replace('-', '−');
    });
    const weights = axes.map(({ input }) => input.value).join();
    rebuilt.show(url('space/picture', { face: from?.face, components: kept, weights }));
  };
  const amount = slider('Components', { min: 0, max: components, value: components }, draw);
  const axes = faces[0].pca.map((_, axis) =>
    slider(`Eigenface ${axis + 1}`, { min: -REACH, max: REACH, step: 0.01 }, draw),
  );
  const who = el(
    'select',
    { onchange: () => start(firsts[who.selectedIndex - 1]) },
    el('option', 'The average face'),
    firsts.map(({ name }) => el('option', name)),
  );
  const start = (face) => {
    from = face;
    who.selectedIndex = 1 + firsts.findIndex(({ name }) => name === face?.name);
    caption.textContent = face?.name ?? 'The average';
    original.show(url('space/picture', { face: face?.face }));
    axes.forEach(({ input }, axis) => {
      input.value = face?.pca[axis] ?? 0;
    });
    draw();
  };
  start(firsts[0]);
  const node = el(
    'section.card.mixer',
    el(
      '.pair',
      el('figure', original, caption),
      el('figure', rebuilt, el('figcaption', 'Redrawn')),
    ),
    el(
      '.stack',
      el(
        '.inline',
        field('Start from', who),
        button('Reset', 'refresh', () => start(from)),
      ),
      el('', amount.node, explained),
    ),
    el(
      '.axes',
      axes.map((one, axis) => [picture(url(`space/axes/${axis}`)), one.node]),
    ),
  );
  return { node, start };
}

async function report() {
  const { job } = await post('reports');
  const closed = new AbortController();
  const bar = progress(() => box.close());
  const body = el('.stack', bar);
  const box = dialog('The report', body);
  const cancel = guarded(() => {
    closed.abort();
    return body.contains(bar) && cancelJob(job);
  });
  box.addEventListener('close', cancel);
  const { message } = await follow(
    job,
    ({ stage, done, total }) => bar.show(`${stage}…`, done, total),
    closed.signal,
  );
  const address = url(`reports/${job}`);
  fill(
    body,
    message
      ? notice(message)
      : el(
          'p',
          'One page with the eigenfaces, the spectrum, the people and the accuracy. It shows their faces and names, so share it with care.',
        ),
    el(
      '.actions.end',
      button('Close', null, () => box.close()),
      !message && [
        el('a.button', { href: address, download: 'facespace-report.html' }, 'Download'),
        el('a.button.primary', { href: address, target: '_blank' }, 'Open the report'),
      ],
    ),
  );
  body.querySelector('.actions').lastChild.focus();
}

export async function space({ signal }) {
  const { people } = await get('people', {}, signal);
  const found = people.length > 0 && (await get('space', {}, signal));
  if (!found?.components) {
    return [
      heading('Face space', SUBTITLE),
      empty(
        'space',
        'This needs a few faces',
        'Add at least two different photos. With a few dozen, it gets interesting.',
        link('Add people', 'people', '#/people', '.primary'),
      ),
    ];
  }
  const { node, start } = mixer(found);
  const pick = (face) => {
    start(face);
    node.scrollIntoView({ behavior: 'smooth', block: 'nearest' });
  };
  return [
    heading(
      'Face space',
      `${SUBTITLE} These come from ${count(found.faces.length, 'face')}.`,
      button('Make the report', 'report', report),
    ),
    el('.stack', node, scatter(found.faces, pick)),
  ];
}
