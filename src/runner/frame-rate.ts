import { stageOf, type Project } from '../project/model.ts';

const SETTINGS_MARK = ' // _twconfig_';
const USUAL = 30;
const HIGHEST = 250;

/** Frames a second, read as TurboWarp reads it from the settings comment on the stage. */
export function frameRateOf(project: Project): number {
  const line = Object.values(stageOf(project).comments)
    .map(({ text }) => String(text))
    .find((text) => text.includes(SETTINGS_MARK))
    ?.split('\n')
    .find((text) => text.endsWith(SETTINGS_MARK));
  if (!line) return USUAL;
  let rate: unknown;
  try {
    // The settings are JSON but for a bare Infinity, which stands for no clone limit.
    rate = JSON.parse(line.slice(0, -SETTINGS_MARK.length).replaceAll('Infinity', '1e999')).framerate;
  } catch {
    return USUAL;
  }
  // 0 means the screen's rate, and there is no screen.
  if (typeof rate !== 'number' || rate === 0) return USUAL;
  return rate < 0 ? 1 : Math.min(rate, HIGHEST);
}
