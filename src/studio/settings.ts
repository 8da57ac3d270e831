import { z } from 'zod';
import { ENGINES, MODES, TIERS } from './terms.ts';

const MINUTE = 60_000;

/** An environment variable gives a list or a table as JSON. */
const structured = <Schema extends z.ZodType>(schema: Schema) =>
  z.preprocess((value) => {
    try {
      return typeof value === 'string' ? (JSON.parse(value) as unknown) : value;
    } catch {
      return value;
    }
  }, schema);

const command = structured(z.array(z.string()).min(1)).optional();
const milliseconds = z.coerce.number().int().min(1);

export const STUDIO_SETTINGS = {
  reviewMode: z.enum(MODES).default('lean'),
  verify: structured(
    z.strictObject({ maxRepairRounds: z.int().min(0).default(2), votes: z.int().min(1).max(9).default(1) }),
  ).prefault({}),
  engines: structured(
    z.partialRecord(z.enum(ENGINES), z.strictObject({ executable: z.string().min(1).optional() })),
  ).default({}),
  models: structured(z.partialRecord(z.enum(TIERS), z.string().min(1).nullable())).default({}),
  agentCommand: command,
  verifierCommand: command,
  agentTimeoutMs: milliseconds.default(30 * MINUTE),
  engineTimeoutMs: milliseconds.default(10 * MINUTE),
  knowledgePool: z.string().min(1).optional(),
};

export type StudioSettings = z.output<z.ZodObject<typeof STUDIO_SETTINGS>>;
