// TurboWarp and Gandi keep a project's frame rate, stage size and limits in a comment on the stage.
import { isRecord } from '../base/json-check.ts';
import { parseProjectJson } from './json.ts';
import type { ProjectJson } from './model.ts';

const MARK = ' // _twconfig_';

/** Read as TurboWarp reads them. */
export function settingsOf({ targets }: ProjectJson): Record<string, unknown> {
  const line = Object.values(targets.find(({ isStage }) => isStage)!.comments)
    .map(({ text }) => String(text))
    .find((text) => text.includes(MARK))
    ?.split('\n')
    .find((text) => text.endsWith(MARK));
  if (!line) return {};
  try {
    const settings = parseProjectJson(line.slice(0, -MARK.length));
    return isRecord(settings) ? settings : {};
  } catch {
    return {};
  }
}

/** The settings that make a game play in another way than in Scratch, in words. */
export function settingsUnlikeScratch(json: ProjectJson): string[] {
  const { framerate, turbo, width, height, runtimeOptions } = settingsOf(json);
  const { maxClones = 300, fencing = true, miscLimits = true } = isRecord(runtimeOptions) ? runtimeOptions : {};
  const size = `${Number(width) || 480} by ${Number(height) || 360}`;
  return [
    typeof framerate === 'number' && framerate !== 30 && `a frame rate of ${framerate || "the screen's own"}`,
    size !== '480 by 360' && `a stage of ${size}`,
    !!turbo && 'turbo mode',
    Number(maxClones) !== 300 && `a clone limit of ${Number(maxClones)}`,
    !fencing && 'sprites that may leave the stage',
    !miscLimits && 'no limits on sound and pen',
  ].flatMap((words) => words || []);
}
