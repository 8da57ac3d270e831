import type { Editor } from '../blocks/index.ts';
import type { Project } from '../project/model.ts';
import { settingsOf } from '../project/settings.ts';

const USUAL = 30;
const HIGHEST = 250;

/** Frames a second, as TurboWarp takes them from the project's settings. Scratch has no settings. */
export function frameRateOf(project: Project, as?: Editor): number {
  const rate = as !== 'scratch' && settingsOf(project.json).framerate;
  // 0 means the screen's rate, and there is no screen.
  if (typeof rate !== 'number' || rate === 0) return USUAL;
  return rate < 0 ? 1 : Math.min(rate, HIGHEST);
}
