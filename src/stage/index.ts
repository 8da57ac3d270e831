export { encodePicture, type Picture } from './encode.ts';
export type { MonitorView } from './monitors.ts';
export { upgradeScratch2Svg } from './scratch2.ts';
export { Stage } from './stage.ts';
