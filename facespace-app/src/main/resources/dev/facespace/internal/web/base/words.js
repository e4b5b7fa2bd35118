// Numbers, times and names as they are shown.

export const percent = (share) => `${100 * share}%`;

export const count = (n, one, many = `${one}s`) =>
  `${n.toLocaleString('en')} ${n === 1 ? one : many}`;

export const fileName = (path) => path.split(/[\\/]/).pop();

/** A time in a clip. */
export function clock(seconds) {
  const tenths = Math.round(10 * seconds);
  return `${Math.floor(tenths / 600)}:${((tenths % 600) / 10).toFixed(1).padStart(4, '0')}`;
}

function dated(options) {
  const format = new Intl.DateTimeFormat('en-GB', options);
  return (taken) => (taken ? format.format(new Date(taken)) : 'No date');
}

export const month = dated({ month: 'long', year: 'numeric' });

export const day = dated({ dateStyle: 'medium' });

/** For comparing names without regard to case, accents or underscores. */
export const plain = (text) =>
  text
    .normalize('NFD')
    .replace(/\p{M}/gu, '')
    .replace(/[\s_]+/g, ' ')
    .trim()
    .toLowerCase();

/** What an album's face or group goes by. */
export const titleOf = ({ name, group }) => name ?? (group ? `Person ${group}` : 'Unknown');

/** What the face in an upload goes by. */
export const labelOf = ({ verdict, name }) =>
  name ?? (verdict === 'not-a-face' ? 'Not a face' : 'Unknown');
