import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { z } from 'zod';
import { GandiError } from '../../base/errors.ts';
import type { Studio } from '../../studio/studio.ts';
import { isInside, realPath } from '../../workspace/confine.ts';
import { pageOf } from '../core/paging.ts';
import { lines } from '../core/text.ts';
import { defineTool, type Reply } from '../core/tool.ts';
import { gameFolder, studioFor } from './context.ts';
import { stepReply } from './replies.ts';

const LOG_LINES = 150;

function latestLog(logs: string): string | undefined {
  const files = existsSync(logs) ? readdirSync(logs).sort() : [];
  return files
    .flatMap((step) =>
      readdirSync(join(logs, step)).flatMap((name) => (name.endsWith('.log') ? join(logs, step, name) : [])),
    )
    .at(-1);
}

function logReply({ folder, project }: Studio, logPath: string | undefined, filter = '', offset = 0): Reply {
  const logs = folder.path('logs');
  const file = logPath === undefined ? latestLog(logs) : resolve(project.projectRoot, logPath);
  if (!file) throw new GandiError('E_NOT_FOUND', 'There is no log yet. Build, test or run first.');
  if (!isInside(realPath(logs), realPath(file)))
    throw new GandiError('E_USAGE', `${file} is none of the studio's logs. Give a logPath that a step returned.`);
  const numbered = new TextDecoder()
    .decode(readFileSync(file))
    .split(/\r?\n/)
    .map((text, index) => ({ line: index + 1, text }));
  const { items, place, footer } = pageOf(
    numbered.filter(({ text }) => text.toLowerCase().includes(filter.toLowerCase())),
    { offset, limit: LOG_LINES },
  );
  return {
    data: { logPath: file, lines: items, ...place },
    text: lines(
      file,
      items.map(({ line, text }) => `${line}: ${text.slice(0, 400)}`),
      footer,
    ),
    more: 'Give a filter.',
  };
}

export const engine = defineTool({
  name: 'engine',
  ofStudio: true,
  description:
    "Detect, build, test or run the game in its engine, or read a step's log. It works on the files as they are, and decides no gate.",
  input: z.strictObject({
    action: z.enum(['detect', 'build', 'test', 'run', 'logs']),
    scope: z.string().optional().describe('test: only these'),
    frames: z.int().min(1).optional().describe('run'),
    input: z
      .array(
        z.strictObject({
          frame: z.int().min(0),
          key: z.string().optional(),
          action: z.string().optional(),
          isDown: z.boolean().optional(),
        }),
      )
      .optional()
      .describe('run'),
    logPath: z.string().optional().describe('logs; default: the latest'),
    filter: z.string().optional().describe('logs: only lines that hold this'),
    offset: z.int().min(0).optional(),
    path: gameFolder,
  }),
  effect: 'write',
  reachesOut: true,
  command: { positionals: ['action'], example: 'gandi studio-engine test' },
  async handle({ action, scope, frames, input, logPath, filter, offset, path }, call) {
    const studio = await studioFor(call, path);
    const { project } = studio;
    if (action === 'detect')
      return { data: project, text: lines(`${project.engine} ${project.version ?? ''}`.trim(), project.evidence) };
    if (action === 'logs') return logReply(studio, logPath, filter, offset);
    const result = await studio.step(action, project.projectRoot, (adapter, step) =>
      action === 'build'
        ? adapter.build(step, {})
        : action === 'test'
          ? adapter.test(step, { scope })
          : adapter.run(step, { frames, input }),
    );
    const last = call.session.caller === 'model' && result.pictures?.at(-1);
    return { ...stepReply(result), picture: last ? { bytes: readFileSync(last), mimeType: 'image/png' } : undefined };
  },
});
