import { z } from 'zod';
import { controlOf } from '../../driver/recipe.ts';
import { frameRateOf, scheduleInput } from '../../runner/index.ts';
import { projectPath } from '../core/options.ts';
import { defineTool } from '../core/tool.ts';
import { loadPlayable, remember } from './current.ts';

export const input = defineTool({
  name: 'input',
  description: "Queue an input event for the start of the next run. For timing, use run's own input.",
  input: z.strictObject({
    path: projectPath,
    key: z.string().optional().describe('such as space, a, right arrow'),
    isDown: z.boolean().optional().describe('for a key, default true'),
    x: z.number().optional(),
    y: z.number().optional(),
    click: z.boolean().optional().describe('press and release'),
    answer: z.string().optional(),
    wheel: z.enum(['up', 'down']).optional(),
    slider: z.string().optional(),
    value: z.number().optional(),
  }),
  effect: 'run',
  isUnlisted: true,
  command: { positionals: ['path'], example: 'gandi input --key space' },
  async handle({ path, ...event }, { session }) {
    const playable = await loadPlayable(session, path);
    const schedule = (events: object[]) => scheduleInput(events, Infinity, frameRateOf(playable.snapshot.project));
    const control = controlOf(schedule([{ ...event, frame: 0 }])[0]!);
    // A press and its release need a frame between them, or no script would notice.
    const frame = 1 + (schedule(playable.queued).findLast((queued) => controlOf(queued) === control)?.frame ?? -1);
    const queued = [...playable.queued, { ...event, frame }];
    await remember(session, playable, { queued });
    return { data: { queued }, text: `Queued for frame ${frame} of the next run. Nothing moves until then.` };
  },
});
