export { encodePicture } from './encode.ts';
export { filmFor, type Film, type Moment, type PictureOptions } from './film.ts';
export { decodePicture, sideBySide, unlikeShare } from './likeness.ts';
export { withMonitors, type MonitorView } from './monitors.ts';
export type { Outline } from './overlay.ts';
export { plot } from './plot.ts';
export { upgradeScratch2Svg } from './scratch2.ts';
export { Stage } from './stage.ts';
