// A face redrawn from its weights on the eigenfaces, with a slider for each of the first few.
import { url } from '../base/api.js';
import { el } from '../base/dom.js';
import { button, field, picture } from '../base/ui.js';
import { openEnrolled } from './viewer.js';

/** How far a slider goes, in standard deviations. */
const REACH = 4;

/** A picture that loads one address at a time, and skips those that come meanwhile. */
const followingPicture = (src, alt) =>
  el('img', {
    alt,
    onload: () => {},
    after: (image) => image.complete && image.getAttribute('src') !== src && (image.src = src),
  });

const slider = (label, shown, settings) =>
  el(
    '',
    el('.spread.fine', el('strong', label), el('span.muted', shown)),
    el('input', { type: 'range', 'aria-label': label, ...settings }),
  );

/** Sets the sliders to a face, or without one to the average. */
export function startFrom(mix, face) {
  Object.assign(mix, { face: face?.face ?? null, weights: {} });
}

/** `mix` holds the starting `face`, the `weights` that were moved and how many are `kept`. */
export function mixer({ components, shares, faces, fit }, mix) {
  const firsts = [...Map.groupBy(faces, ({ name }) => name).values()].map(([first]) => first);
  if (mix.face !== null && !faces.some(({ face }) => face === mix.face)) startFrom(mix, faces[0]);
  const from = faces.find(({ face }) => face === mix.face);
  const kept = Math.min(mix.kept ?? components, components);
  const share = shares.slice(0, kept).reduce((sum, one) => sum + one, 0);
  const weights = faces[0].pca.map((_, axis) => mix.weights[axis] ?? from?.pca[axis] ?? 0);
  const drawn = (query) => url('space/picture', { quick: true, fit, face: from?.face, ...query });
  const axisRow = (weight, axis) => [
    picture(url(`space/axes/${axis}`, { quick: true, fit })),
    slider(`Eigenface ${axis + 1}`, weight.toFixed(1).replace('-0.0', '0.0').replace('-', '−'), {
      min: -REACH,
      max: REACH,
      step: 0.01,
      value: weight,
      disabled: axis >= kept,
      oninput: ({ target }) => (mix.weights[axis] = target.valueAsNumber),
    }),
  ];
  const who = el(
    'select',
    {
      value: 1 + firsts.findIndex(({ name }) => name === from?.name),
      onchange: ({ target }) => startFrom(mix, firsts[target.value - 1]),
    },
    ['The average face', ...firsts.map(({ name }) => name)].map((name, value) =>
      el('option', { value }, name),
    ),
  );
  return el(
    'section.card.mixer',
    el(
      '.pair',
      el(
        'figure',
        followingPicture(drawn(), 'The starting face'),
        el('figcaption', from?.name ?? 'The average'),
      ),
      el(
        'figure',
        followingPicture(drawn({ components: kept, weights: weights.join() }), 'The redrawn face'),
        el('figcaption', 'Redrawn'),
      ),
    ),
    el(
      '.stack',
      el(
        '.inline',
        field('Start from', who),
        button('Reset', 'refresh', () => startFrom(mix, from)),
        from && button('Open', 'album', () => openEnrolled(from.face)),
      ),
      el(
        '',
        slider('Components', `${kept} of ${components}`, {
          min: 0,
          max: components,
          value: kept,
          oninput: ({ target }) => (mix.kept = target.valueAsNumber),
        }),
        el(
          'p.muted.fine',
          `They hold ${Math.round(100 * share)}% of what differs between the faces.`,
        ),
      ),
    ),
    el('.axes', weights.map(axisRow)),
  );
}
