import { z } from 'zod';
import { DEFAULT_SEED } from '../../driver/recipe.ts';
import { projectPath } from '../core/options.ts';
import { defineTool } from '../core/tool.ts';
import { runInput, unlistedUsername } from '../runs/run.ts';

export const DEFAULT_BUDGET = 10;

const exploreInput = z.strictObject({
  path: projectPath,
  goal: z.string().optional().describe('condition to reach'),
  invariant: z.string().optional().describe('condition to break'),
  budget: z.number().positive().optional().describe(`real seconds; default ${DEFAULT_BUDGET}`),
  frames: z.int().min(1).optional().describe('a repeatable budget'),
  seed: z.int().default(DEFAULT_SEED),
  as: runInput.shape.as.describe('as in run'),
  username: unlistedUsername,
  scene: runInput.shape.scene,
  stub: runInput.shape.stub,
});

export type ExploreInput = z.output<typeof exploreInput>;

export const explore = defineTool({
  name: 'explore',
  description:
    'Search for input that reaches a goal, breaks an invariant or covers more blocks. Saves a find as a scenario in tests/, and lists the lines never reached.',
  input: exploreInput,
  effect: 'write',
  command: { positionals: ['path'], example: 'gandi explore game.sb3 --goal "score > 9" --budget 20' },
  handle: async (input, call) => (await import('./explore-reply.ts')).exploreReply(input, call),
});
