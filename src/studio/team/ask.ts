import { z } from 'zod';
import { GandiError } from '../../base/errors.ts';
import type { Contract, Task } from '../state/task.ts';
import type { Studio } from '../studio.ts';
import type { Duty, Tier } from '../terms.ts';

export const NO_SUBAGENTS =
  'There is no way to start a subagent. Set agentCommand or verifierCommand, or work in a host that has subagents.';

const TIER_OF: Record<Duty, Tier> = {
  lead: 'lead',
  specialist: 'specialist',
  verifier: 'verifier',
  director: 'orchestrator',
};

export const section = (title: string, body: string | string[] | undefined): string[] => {
  const text = Array.isArray(body) ? body.map((item) => `- ${item}`).join('\n') : body;
  return text ? [`# ${title}\n\n${text}`] : [];
};

export const contractSections = ({ goal, scope, input, output, done, untestable }: Contract): string[] => [
  ...section('Goal', goal),
  ...section('Scope: only files that match may change', scope),
  ...section('Read first', input),
  ...section('Output', output),
  ...section('Done when', done),
  ...section('No test is asked for, on this claim', untestable),
];

export const engineSection = ({ engine, workflow }: Task): string[] =>
  section('Project', `A ${[engine.id, engine.version].filter(Boolean).join(' ')} game. This is a ${workflow} task.`);

export interface Question {
  duty: Duty;
  role: string;
  sections: string[];
  folder: string;
  pictures?: string[];
  /** Where it is not the one of the duty. */
  tier?: Tier;
}

/** Starts one subagent with its role's persona and its tier's model, and checks its answer. */
export async function ask<Schema extends z.ZodType>(
  studio: Studio,
  question: Question,
  schema: Schema,
): Promise<z.output<Schema>> {
  const { duty, role, sections, folder, pictures = [] } = question;
  const { subagents, settings, signal, report } = studio.around;
  const writes = duty === 'specialist';
  if (!subagents || (writes && !subagents.canWrite)) throw new GandiError('E_SUBAGENT', NO_SUBAGENTS);
  report?.(`${duty}: ${role}`);
  const { $schema, ...replySchema } = z.toJSONSchema(schema, { io: 'input' });
  const persona = studio.knowledge().role(role).text();
  const model = settings.models[question.tier ?? TIER_OF[duty]] ?? undefined;
  const answer = await subagents.start({
    duty,
    role,
    persona,
    prompt: sections.join('\n\n'),
    model,
    writes,
    folder,
    pictures,
    replySchema,
    signal,
  });
  const parsed = schema.safeParse(answer);
  if (parsed.success) return parsed.data;
  throw new GandiError(
    'E_SUBAGENT',
    `${role} gave no answer in the form asked for (${z.prettifyError(parsed.error).replace(/\s+/g, ' ')}). Try again.`,
  );
}
