// The scenario format. docs/testing.md describes it.
import { z } from 'zod';
import { EDITORS } from '../../blocks/index.ts';
import { LIMITS } from '../../project/limits.ts';
import { setupSchema } from '../conditions/setup.ts';

export const VERSION = 2;

const oneOrMore = (item: z.ZodType<string>, expected: string) =>
  z.union([item.transform((one) => [one]), z.array(item).min(1)], `expected ${expected}, or a list of them`).optional();

const conditions = oneOrMore(z.string().min(1), 'a condition');
const key = z.union([z.string(), z.int().transform(String)]);

export const STEP = z.strictObject({
  stop: z.literal(true).optional(),
  greenFlag: z.boolean().optional(),
  setup: setupSchema.optional(),
  hold: oneOrMore(key, 'a key'),
  taps: oneOrMore(key, 'a key'),
  input: z.array(z.unknown()).optional(),
  rawInput: z.boolean().optional(),
  frames: z.int().min(0).optional(),
  seconds: z.number().min(0).optional(),
  until: z.string().min(1).optional(),
  always: conditions,
  never: conditions,
  eventually: conditions,
  expect: conditions,
  remember: z.record(z.string(), z.string().min(1), 'expected names, each with a value such as score').optional(),
});

/** With no `steps`, a scenario is its own only step. */
export const SCENARIO = z.strictObject({
  name: z.union([z.string().min(1), z.number().transform(String)], 'expected text'),
  seeds: z
    .union(
      [z.int().min(1).max(LIMITS.seeds), z.array(z.int()).min(1)],
      `expected a count up to ${LIMITS.seeds}, or a list of seeds`,
    )
    .optional(),
  as: z.enum(EDITORS, `expected one of ${EDITORS.join(', ')}`).optional(),
  scene: z.string().min(1).optional(),
  ticks: z.int().min(1).optional(),
  username: z.union([z.string(), z.number().transform(String)], 'expected text').optional(),
  ...STEP.shape,
  steps: z.array(STEP).min(1).optional(),
});

const NAME_LIST = oneOrMore(z.union([z.string().min(1), z.number().transform(String)]), 'a name').unwrap();

/** Other names to accept, by the scenarios' own name in lower case. */
const NAMES = setupSchema.transform((given, context) => {
  const accepted = new Map<string, string[]>();
  for (const [name, others] of Object.entries(given)) {
    const { data = [], success } = NAME_LIST.safeParse(others);
    const message = 'expected the other names to accept, such as [Sprite1, Cat]';
    if (!success) context.addIssue({ code: 'custom', path: [name], input: others, message });
    accepted.set(name.toLowerCase(), [...(accepted.get(name.toLowerCase()) ?? []), ...data]);
  }
  return accepted;
});

export const FILE = z.strictObject({
  version: z.literal([1, VERSION], `expected ${VERSION}, so a newer gandi-studio may have written this`),
  names: NAMES.optional(),
  scenarios: z.array(SCENARIO),
});

/** What a scenario of version 1 means where it does not say, so that it keeps its verdict. */
export const VERSION_1_DEFAULTS = { as: 'turbowarp', rawInput: true } as const;

export const EXPECTATIONS = ['always', 'never', 'eventually', 'expect'] as const;

export type ScenarioStep = z.output<typeof STEP>;
export type Path = PropertyKey[];

export type Scenario = z.output<typeof SCENARIO> & {
  file: string;
  /** Its file's. */
  version: number;
  /** Its file's `names`. */
  accepted: ReadonlyMap<string, string[]>;
  /** The line of one of its parts, such as `['steps', 0, 'expect']`. */
  lineOf(path: Path): number;
};
