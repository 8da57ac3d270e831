import { z } from 'zod';
import { DUTIES, ENGINES, GATES, MODES, WORKFLOWS } from '../terms.ts';

export const TASK_VERSION = 1;

/** The Focus Contract: what a task is to do, where, and how to tell that it is done. */
export const CONTRACT = z.strictObject({
  goal: z.string().trim().min(1),
  scope: z.array(z.string().min(1)).min(1).describe('globs of the files that it may change'),
  input: z.array(z.string()).describe('what to read first'),
  output: z.string(),
  done: z.array(z.string()).describe('what must hold at the end'),
  untestable: z.string().trim().min(1).optional().describe('why no test can show the bug'),
});

export const HOW_TO_INCLUDE =
  'To take them into the task, call write-task with {"include": ["PATH"]}, where "**" is all.';

/** SKIP is "does not apply" and UNCHECKED is "could not check". Only PASS and SKIP let a commit through. */
const VERDICT = z.enum(['PASS', 'FAIL', 'SKIP', 'UNCHECKED']);

const GATE_RESULT = z.object({
  gate: z.enum(GATES),
  verdict: VERDICT,
  reason: z.string(),
  /** What to fix, each with its place. */
  details: z.array(z.string()).optional(),
  logPath: z.string().optional(),
  pictures: z.array(z.string()).optional(),
});

const EVIDENCE = z.object({
  /** A hash of the files, the contract and the list of gates that were judged. */
  basis: z.string(),
  results: z.array(GATE_RESULT),
  /** What a person should know even though no gate failed on it. */
  flags: z.array(z.string()),
  /** The task's terms have changed since. It needs no seal, as `basis` tells the same to a commit. */
  isStale: z.boolean().optional(),
  /** Shows that the runtime wrote it. */
  seal: z.string(),
});

export const TASK = z.object({
  version: z.literal(TASK_VERSION),
  id: z.string().regex(/^[\w-]+$/),
  workflow: z.enum(WORKFLOWS),
  phase: z.enum(['IMPLEMENT', 'BUILD', 'TEST', 'VERIFY', 'GATE', 'COMMIT', 'BLOCKED', 'DONE', 'CANCELLED']),
  contract: CONTRACT,
  engine: z.object({ id: z.enum(ENGINES), version: z.string().optional() }),
  reviewMode: z.enum(MODES),
  /** `checkpoint` is the commit, and `baseline` the tree of the working files, when the task began. */
  git: z.object({ branch: z.string(), checkpoint: z.string().regex(/^\w+$/), baseline: z.string().regex(/^\w+$/) }),
  agents: z.array(z.object({ role: z.enum(DUTIES), id: z.string(), status: z.enum(['waiting', 'working', 'done']) })),
  skills: z.array(z.string()),
  /** What the lead and the specialists have reported, and what the client has noted. */
  completed: z.array(z.string()),
  next: z.string(),
  /** Files that someone else changed during the task. They are neither judged nor committed. */
  excluded: z.array(z.string()),
  /** Changes to the contract since it was first given, for the verifier. */
  amendments: z.array(z.string()),
  /** Shows that only the runtime has set the workflow, the mode, the baseline and the contract. */
  seal: z.string(),
  evidence: EVIDENCE.optional(),
  repairRound: z.int().min(0),
  /** Noted before the branch is moved to it, so that a killed process commits neither twice nor not at all. */
  commit: z.object({ id: z.string().regex(/^\w+$/), parent: z.string().regex(/^\w+$/) }).optional(),
  updatedAt: z.string(),
});

export type Task = z.output<typeof TASK>;
export type Contract = z.output<typeof CONTRACT>;
export type Evidence = z.output<typeof EVIDENCE>;
export type GateResult = z.output<typeof GATE_RESULT>;
export type Verdict = z.output<typeof VERDICT>;

export const isAtGates = ({ phase }: Task): boolean => phase === 'BUILD' || phase === 'TEST' || phase === 'VERIFY';

export const isOver = ({ phase }: Task): boolean => phase === 'DONE' || phase === 'CANCELLED';

/** The task with no work going on. Its record says otherwise if the last worker failed or was killed. */
export const atRest = (task: Task): Task => ({
  ...task,
  agents: task.agents.map((agent) => (agent.status === 'working' ? { ...agent, status: 'waiting' } : agent)),
  ...(isAtGates(task) && { phase: 'GATE', next: 'The gates were stopped before they ended. Run them again.' }),
});

/** The task once its verdicts no longer hold. */
export function withStaleVerdicts(task: Task): Task {
  const { evidence, phase } = task;
  if (!evidence) return task;
  return {
    ...task,
    evidence: { ...evidence, isStale: true },
    phase: phase === 'COMMIT' ? 'IMPLEMENT' : phase,
    next: phase === 'BLOCKED' ? task.next : 'Run the gates again.',
  };
}

export function verdictOf(results: Pick<GateResult, 'verdict'>[]): Exclude<Verdict, 'SKIP'> {
  const has = (wanted: Verdict) => results.some(({ verdict }) => verdict === wanted);
  return has('FAIL') ? 'FAIL' : has('UNCHECKED') ? 'UNCHECKED' : 'PASS';
}

export const gateLine = ({ gate, verdict, reason }: GateResult): string =>
  `${gate}: ${verdict === 'UNCHECKED' ? 'could not check' : verdict}. ${reason}`;

export const gateReport = (results: GateResult[]): string =>
  results.flatMap((result) => [gateLine(result), ...(result.details ?? []).map((detail) => `  ${detail}`)]).join('\n');
