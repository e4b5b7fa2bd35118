// The line drawings on buttons, each a path in a square of 24.
import { el } from './dom.js';

const ICONS = {
  people:
    'M9 4.5a3.5 3.5 0 1 0 0 7 3.5 3.5 0 0 0 0-7M2.5 20c0-3.5 3-5.5 6.5-5.5s6.5 2 6.5 5.5M16 5a3.3 3.3 0 0 1 0 6.2M18.5 15c1.8.8 3 2.4 3 5',
  identify:
    'M3 8V5a2 2 0 0 1 2-2h3M16 3h3a2 2 0 0 1 2 2v3M21 16v3a2 2 0 0 1-2 2h-3M8 21H5a2 2 0 0 1-2-2v-3M9 9v1.5M15 9v1.5M8.5 14.5q3.5 3 7 0',
  album: 'M3 5h18v14H3zM3 16l5-5 5 5 3-3 5 5M16 9h.01',
  video: 'M3 6h13v12H3zM16 10.5l5-3v9l-5-3',
  space: 'M4 3v17h17M9 15h.01M11 10h.01M15 13h.01M16 6h.01M19 9h.01',
  add: 'M12 5v14M5 12h14',
  upload: 'M12 15V4M7.5 8.5 12 4l4.5 4.5M4 15v5h16v-5',
  download: 'M12 4v11M7.5 10.5 12 15l4.5-4.5M4 15v5h16v-5',
  folder: 'M3 5h6l2 3h10v11H3z',
  camera: 'M3 7h4l2-3h6l2 3h4v12H3zM12 9.5a3.3 3.3 0 1 0 0 6.6 3.3 3.3 0 0 0 0-6.6',
  check: 'M5 12.5 10 17.5 19 7',
  review: 'M12 3l8 3v6c0 4.5-3.5 7.5-8 9-4.5-1.5-8-4.5-8-9V6zM8.5 12l2.5 2.5 4.5-5',
  edit: 'M4 20l1-4L16.5 4.5l3 3L8 19zM14 7l3 3',
  merge: 'M6 20c0-6 6-5 6-11 0 6 6 5 6 11M12 9V4M8.5 7 12 3.5 15.5 7',
  split: 'M12 21v-6c0-5-6-4-6-11M12 15c0-5 6-4 6-11M3 7l3-3 3 3M15 7l3-3 3 3',
  remove: 'M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13M10 11v5M14 11v5',
  back: 'M14.5 5.5 8 12l6.5 6.5',
  next: 'M9.5 5.5 16 12l-6.5 6.5',
  close: 'M6 6l12 12M18 6 6 18',
  refresh: 'M20 12a8 8 0 1 1-2.5-5.8L20 8.5M20 3.5v5h-5',
  warning: 'M12 4 2.5 20h19zM12 10v4M12 17h.01',
  lock: 'M5 11h14v9H5zM8 11V8a4 4 0 0 1 8 0v3',
  theme: 'M20 14.5A8.5 8.5 0 0 1 9.5 4 8.5 8.5 0 1 0 20 14.5',
  report: 'M6 3h8l4 4v14H6zM9.5 17v-3M12 17v-6M14.5 17v-4',
  undo: 'M9 5 4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3',
  hide: 'M3 12q9-12 18 0-9 12-18 0M12 10a2 2 0 1 0 0 4 2 2 0 0 0 0-4M5 20 19 4',
  zoom: 'M10.5 4a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13M15.5 15.5 21 21M10.5 8v5M8 10.5h5',
  fit: 'M10.5 4a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13M15.5 15.5 21 21M8 10.5h5',
  search: 'M10.5 4a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13M15.5 15.5 21 21',
  play: 'M7 4.5v15l12-7.5z',
  tag: 'M3 4h8l10 10-7 7L3 11zM7.5 8h.01',
  leave: 'M10 4H4v16h6M9 12h12M17 8l4 4-4 4',
};

export const icon = (name) =>
  el('svg.icon', { viewBox: '0 0 24 24', 'aria-hidden': true }, el('path', { d: ICONS[name] }));
