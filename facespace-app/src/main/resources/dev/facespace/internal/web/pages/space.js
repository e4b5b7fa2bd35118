// Face space: the eigenfaces of the enrolled faces, to play with and to plot.
import { el } from '../base/dom.js';
import { live } from '../base/live.js';
import { button, empty, heading, link, loaded } from '../base/ui.js';
import { count } from '../base/words.js';
import { mixer, startFrom } from '../parts/mixer.js';
import { makeReport } from '../parts/report.js';
import { scatter } from '../parts/scatter.js';
import { readSpace } from '../parts/slow.js';

const SUBTITLE = 'Every face is the average face plus a mix of a few patterns, the eigenfaces.';

const tooFew = () =>
  empty(
    'space',
    'This needs a few faces',
    'Add at least two different photos. With a few dozen, it gets interesting.',
    link('Add people', 'people', '#/people', '.primary'),
  );

export function space({ memory, signal }) {
  const data = live(() => readSpace(signal), signal, 'enrolled');
  const mix = (memory.mix ??= {});
  const pick = (face) => {
    startFrom(mix, face);
    document.querySelector('.mixer').scrollIntoView({ behavior: 'smooth', block: 'nearest' });
  };
  // The plot has thousands of points, which a moving slider need not describe again.
  let plot = {};
  const plotOf = (found) => {
    if (plot.found !== found || plot.plane !== memory.plane) {
      plot = { found, plane: memory.plane, view: scatter(found, memory, pick) };
    }
    return plot.view;
  };
  return () => {
    const faces = data.value?.components > 0 && data.value.faces.length;
    return [
      heading(
        'Face space',
        [SUBTITLE, faces && ` These come from ${count(faces, 'face')}.`],
        faces && button('Make the report', 'report', makeReport),
      ),
      loaded(
        data,
        (found) => (faces ? el('.stack', mixer(found, mix), plotOf(found)) : tooFew()),
        'Fitting the eigenfaces…',
      ),
    ];
  };
}
