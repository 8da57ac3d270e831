import { z } from 'zod';
import { LIMITS } from '../../project/limits.ts';
import { defineTool } from '../core/tool.ts';
import { runInput, unlistedUsername } from '../runs/run.ts';

const unlisted = <Option extends z.ZodType>(option: Option, description: string) =>
  option.optional().meta({ description, cliOnly: true });

export const MOST_MUTANTS = 300;

const testInput = z.strictObject({
  path: z.string().min(1).optional().describe('a project, or a folder of projects to grade'),
  tests: z.string().min(1).optional().describe('folder or file; default tests/'),
  filter: z.string().optional().describe('part of a name'),
  seeds: z.int().min(1).max(LIMITS.seeds).optional().describe('how many'),
  as: runInput.shape.as.describe('as in run, for every scenario'),
  username: unlistedUsername,
  scene: unlisted(z.string().min(1), 'in Godot, the scene of the scenarios that name none'),
  coverage: z.boolean().optional(),
  mutate: z.boolean().optional().describe('list small breaks that no test notices'),
  mutants: unlisted(z.int().min(1), `with mutate, the most to try; default ${MOST_MUTANTS}`),
  minScore: unlisted(z.number().min(0).max(100), 'with mutate, fail under this percentage'),
  seed: unlisted(z.int(), 'play only this seed'),
  runner: runInput.shape.runner.meta({ description: runInput.shape.runner.description, cliOnly: true }),
  stub: runInput.shape.stub,
  shard: unlisted(
    z.string().regex(/^[1-9]\d*\/[1-9]\d*$/, 'expected a form such as 2/4'),
    'play one share, such as 2/4',
  ),
  jobs: unlisted(z.int().min(1).max(64), 'how many runs at a time; default: one for each core, up to 8'),
  junit: unlisted(
    z.string().regex(/\.xml$/i, 'expected a name that ends in .xml'),
    '.xml file for the results as JUnit',
  ),
  csv: unlisted(
    z.string().regex(/\.csv$/i, 'expected a name that ends in .csv'),
    '.csv file for the results, a row for each project',
  ),
  screenshot: unlisted(z.union([z.boolean(), z.string()]), '.png or .jpg file for the picture of the first failure'),
  deadline: unlisted(z.number().positive(), 'seconds of real time for each run; default: 5 of work a frame'),
});

export type TestInput = z.output<typeof testInput>;

export const test = defineTool({
  name: 'test',
  description: "Play a project's scenarios, tests/*.yaml, across seeds. See guide testing.",
  input: testInput,
  effect: 'run',
  command: {
    positionals: ['path'],
    example: 'gandi test game --seeds 20 --junit results.xml',
    stamp: async (input, session) => (await import('./test-watch.ts')).watchStamp(input as TestInput, session),
  },
  handle: async (input, call) => (await import('./testing.ts')).runTests(input, call),
});
