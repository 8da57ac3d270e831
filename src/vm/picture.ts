import { filmFor, type Film, type PictureOptions } from '../stage/index.ts';
import { Camera } from './camera.ts';
import type { Loaded } from './load.ts';

/** A camera on our own stage, and the film in it. */
export function cameraOn({ vm, stage }: Loaded, options: PictureOptions): { camera: Camera; film: Film } {
  const film = filmFor(options);
  const camera = new Camera(vm.runtime, options, {
    boxOf: (id) => stage.costumeBox(id),
    shoot: ({ monitors, outlines }) => film.add(stage.picture({ monitors }), outlines),
  });
  return { camera, film };
}
