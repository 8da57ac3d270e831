import { join } from 'node:path';
import { z } from 'zod';
import { GandiError } from '../../base/errors.ts';
import type { Studio } from '../../studio/studio.ts';
import { MOST_SPECIALISTS, USUAL_SPECIALISTS } from '../../studio/terms.ts';
import { configFolder } from '../../base/config.ts';
import type { Call } from '../core/tool.ts';
import { hostFor } from '../extensions/needs.ts';

export const gameFolder = z.string().min(1).optional().describe("the game's folder; default: the working folder");

const SHORT_LIST = Object.entries(USUAL_SPECIALISTS).map(([name, field]) => (field ? `${name} (${field})` : name));

export const specialists = z
  .array(z.string())
  .max(MOST_SPECIALISTS)
  .optional()
  .describe(`who knows the subject best: ${SHORT_LIST.join(', ')}. Default: by the goal's words`);

/** The studio on the game in or around a folder. With `staffed`, it can start subagents. */
export async function studioFor(call: Call, path: string | undefined, { staffed = false } = {}): Promise<Studio> {
  const { session, signal } = call;
  const [{ detectProject }, { Studio }] = await Promise.all([
    import('../../studio/engines/index.ts'),
    import('../../studio/studio.ts'),
  ]);
  const folder = session.resolve(path ?? '.');
  const project = detectProject(folder);
  if (!project) {
    throw new GandiError(
      'E_NO_PROJECT',
      `${folder} holds no Scratch project folder, and no Godot, Unity or Unreal project. Give the game's folder as path, or start a Scratch game with "new" or "unpack".`,
    );
  }
  session.resolve(project.projectRoot);
  const { settings } = session;
  const subagents = staffed
    ? (call.subagents ?? (await import('../../studio/team/command.ts')).commandSubagents(settings))
    : undefined;
  return new Studio(project, {
    settings,
    signal,
    report: call.tell,
    subagents,
    hostFor: (snapshot) => hostFor(call, snapshot),
    keyFile: join(configFolder(), 'studio.key'),
  });
}
