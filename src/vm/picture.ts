import { encodePicture } from '../stage/index.ts';
import type { Loaded } from './load.ts';
import { monitorViews } from './monitors.ts';

export interface PictureOptions {
  format: 'png' | 'jpeg';
  monitors: boolean;
}

export function takePicture({ vm, stage }: Loaded, { format, monitors }: PictureOptions): Uint8Array {
  return encodePicture(stage.picture({ monitors: monitors ? monitorViews(vm.runtime) : [] }), format);
}
