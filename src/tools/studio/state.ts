import { z } from 'zod';
import { GandiError } from '../../base/errors.ts';
import { CONTRACT } from '../../studio/state/task.ts';
import type { Studio } from '../../studio/studio.ts';
import { MODES } from '../../studio/terms.ts';
import { lines } from '../core/text.ts';
import { defineTool, type Reply } from '../core/tool.ts';
import { gameFolder, studioFor } from './context.ts';
import { statusReply, taskText, taskView } from './replies.ts';
import { runtime } from './tasks.ts';

const SHOWN_RECORDS = 10;

const AMENDMENT = CONTRACT.extend({
  exclude: z.array(z.string()),
  include: z.array(z.string()),
  completed: z.string(),
  next: z.string(),
}).partial();

function checked<Schema extends z.ZodType>(schema: Schema, data: unknown, takes: string): z.output<Schema> {
  const parsed = schema.safeParse(data);
  if (parsed.success) return parsed.data;
  throw new GandiError('E_USAGE', `${z.prettifyError(parsed.error)}\nNothing was written. ${takes}`);
}

export async function setMode({ folder }: Studio, given: unknown): Promise<Reply> {
  const mode = checked(z.enum(MODES), given, `The modes are ${MODES.join(', ')}.`);
  await folder.write('state/review-mode', `${mode}\n`);
  return { data: { reviewMode: mode }, text: `The mode is ${mode}, from the next task on.` };
}

async function readReply(studio: Studio): Promise<Reply> {
  const status = await statusReply(studio);
  const logs = (['decisions', 'issues'] as const).map((log) => ({ log, ...studio.folder.records(log) }));
  return {
    data: {
      ...status.data,
      ...Object.fromEntries(logs.map(({ log, records }) => [log, records])),
      tornLines: logs[0]!.torn + logs[1]!.torn,
    },
    text: lines(
      status.text,
      logs.flatMap(({ log, records, torn }) => [
        `${log}: ${records.length}${torn ? `, and ${torn} unreadable lines` : ''}`,
        ...records.slice(-SHOWN_RECORDS).map((record) => `  ${JSON.stringify(record).slice(0, 300)}`),
      ]),
    ),
  };
}

export const status = defineTool({
  name: 'status',
  ofStudio: true,
  description: "Report the game's engine, the review mode, and the current task with its gates.",
  input: z.strictObject({ path: gameFolder }),
  effect: 'read',
  command: { example: 'gandi studio-status' },
  handle: async ({ path }, call) => statusReply(await studioFor(call, path)),
});

export const state = defineTool({
  name: 'state',
  ofStudio: true,
  description: "Read the studio's state, change the task's contract or the mode, or log a decision or an issue.",
  input: z.strictObject({
    op: z.enum(['read', 'write-task', 'update-task', 'write-mode', 'log-decision', 'log-issue']),
    data: z
      .looseObject({})
      .optional()
      .describe(
        "write-task: any of goal, scope, input, output, done, untestable, exclude (someone else's changed files), include (files edited before route), completed, next. write-mode: {mode}",
      ),
    path: gameFolder,
  }),
  effect: 'write',
  command: { positionals: ['op'], example: `gandi studio-state log-decision --data '{"jump":"one per landing"}'` },
  async handle({ op, data, path }, call) {
    const studio = await studioFor(call, path);
    if (op === 'read') return readReply(studio);
    if (!data) throw new GandiError('E_USAGE', `${op} needs data.`);
    if (op === 'write-mode') return setMode(studio, data.mode);
    if (op === 'log-decision' || op === 'log-issue') {
      await (op === 'log-issue'
        ? studio.folder.append('issues', data)
        : studio.folder.append('decisions', { kind: 'note', data }));
      return { data: { logged: true }, text: 'Logged.' };
    }
    const amendment = checked(
      AMENDMENT,
      data,
      `Only the studio sets phases and verdicts. It takes ${Object.keys(AMENDMENT.shape).join(', ')}.`,
    );
    await (await runtime()).amendTask(studio, studio.folder.activeTask(), amendment);
    const task = (await studio.task())!;
    return { data: taskView(studio, task), text: taskText(studio, task) };
  },
});
