// What every step of every engine has in common: one clock, one log and a short digest.
import { appendFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { GandiError } from '../base/errors.ts';
import { runProgram } from './program.ts';
import type { Problem, Step, StepResult } from './engine.ts';
import { textOf } from './files.ts';

export interface Findings extends Pick<StepResult, 'tests' | 'pictures'> {
  /** Without it, the step passes unless there are errors. */
  outcome?: Exclude<StepResult['outcome'], 'passed'>;
  summary: string;
  errors?: Problem[];
  warnings?: Problem[];
}

export interface TestCase {
  id: string;
  outcome: 'passed' | 'failed' | 'skipped';
  problems?: Problem[];
  /** See `TestOutcomes.unfit`. */
  isUnfit?: boolean;
}

export interface Ran {
  /** Null if it was killed. */
  exitCode: number | null;
  output: string;
  stderr: string;
  /** An error, if it ran out of time. */
  hang: Problem[];
}

const SHOWN = { errors: 20, warnings: 10, letters: 500 };

/** Thrown to end a step early with what is known. */
export class Ended extends Error {
  constructor(readonly findings: Findings) {
    super(findings.summary);
  }
}

export const unchecked = (summary: string): Ended => new Ended({ outcome: 'unchecked', summary });

export function stopAt(errors: Problem[], summary: string): void {
  if (errors.length) throw new Ended({ summary, errors });
}

export const count = (amount: number, noun: string): string => `${amount} ${noun}${amount === 1 ? '' : 's'}`;

const plain = (text: string) => stripVTControlCharacters(text).replaceAll('\r\n', '\n');

export const lineOf = ({ file, line, message }: Problem): string =>
  `${file ? `${file}${line ? `:${line}` : ''}: ` : ''}${message}`;

export const distinct = (problems: Problem[]): Problem[] => [
  ...new Map(problems.map((problem) => [lineOf(problem), problem])).values(),
];

function shortened(problems: Problem[], most: number): Problem[] {
  const shown = problems
    .slice(0, most)
    .map(({ message, ...place }) => ({ ...place, message: message.slice(0, SHOWN.letters) }));
  return problems.length > most ? [...shown, { message: `The log has ${problems.length - most} more.` }] : shown;
}

/** Errors say why a program failed. Where it gave none, its exit code and last words have to. */
export function errorsOfRun({ exitCode, output, hang }: Ran, errors: Problem[]): Problem[] {
  if (hang.length || errors.length || exitCode === 0) return [...errors, ...hang];
  const end = exitCode === null ? 'The engine crashed or was killed.' : `The engine exited with code ${exitCode}.`;
  return [{ message: `${end} Its last words: ${output.trimEnd().slice(-300).split('\n').slice(-3).join(' ')}` }];
}

/** Tests pass only if some passed, none failed and nothing else went wrong. */
export function judgeTests(cases: TestCase[], others: Problem[], advice: string): Findings {
  const idsOf = (wanted: TestCase['outcome']) => cases.filter(({ outcome }) => outcome === wanted).map(({ id }) => id);
  const unfit = cases.filter(({ isUnfit }) => isUnfit).map(({ id }) => id);
  const tests = {
    passed: idsOf('passed'),
    failed: idsOf('failed'),
    skipped: idsOf('skipped'),
    ...(unfit.length && { unfit }),
  };
  const failures = cases.flatMap(({ id, outcome, problems = [] }) =>
    outcome === 'failed'
      ? (problems.length ? problems : [{ message: 'It failed.' }]).map((problem) => ({
          ...problem,
          message: `${id}: ${problem.message}`,
        }))
      : [],
  );
  const errors = [...failures, ...others];
  const ran = tests.passed.length + tests.failed.length;
  if (ran === 0)
    return { outcome: 'failed', summary: `No test ran.${errors.length ? '' : ` ${advice}`}`, errors, tests };
  const skipped = tests.skipped.length ? `, and ${tests.skipped.length} did not run` : '';
  const besides =
    others.length && !failures.length ? ` But the run had ${count(distinct(others).length, 'error')}.` : '';
  return { summary: `${tests.passed.length} of ${count(ran, 'test')} passed${skipped}.${besides}`, errors, tests };
}

/** One step while it runs. */
export class Job {
  /** Where the project's files are, and programs start. */
  root: string;
  readonly logPath: string;
  /** Aborted when the time is up, or the caller cancels. */
  readonly signal: AbortSignal;
  readonly #timeUp = new AbortController();
  readonly #began = performance.now();
  #exitCode: number | null = null;

  constructor(
    readonly step: Step,
    name: string,
  ) {
    this.root = step.project.projectRoot;
    this.logPath = this.file(`${name}.log`);
    this.signal = AbortSignal.any([this.#timeUp.signal, ...(step.signal ? [step.signal] : [])]);
  }

  /** A path in the step's own folder. */
  file = (name: string): string => join(this.step.folder, name);

  log = (text: string): void => appendFileSync(this.logPath, `${text}\n`);

  get #hang(): Problem {
    const limit = `${this.step.timeoutMs / 1000} s`;
    return { message: `It had not ended after ${limit}, and was stopped. Look for a hang, or raise engineTimeoutMs.` };
  }

  /** Runs a program in the time that is left. `logFile` is where it writes what it does not print. */
  async run(
    command: string[],
    { env, logFile }: { env?: Record<string, string>; logFile?: string } = {},
  ): Promise<Ran> {
    const { timeoutMs, signal } = this.step;
    const left = timeoutMs - (performance.now() - this.#began);
    this.log(`> ${command.map((word) => (/\s/.test(word) ? `"${word}"` : word)).join(' ')}`);
    const finished = await runProgram(command, { cwd: this.root, timeoutMs: Math.max(1, left), signal, env });
    if (!finished.started) throw unchecked(`${command[0]} did not start. Check that it is a program for this system.`);
    const output = plain(finished.output + (logFile ? textOf(logFile) : ''));
    this.log(output);
    this.#exitCode = finished.exitCode;
    return {
      exitCode: finished.exitCode,
      output,
      stderr: plain(finished.stderr),
      hang: finished.timedOut ? [this.#hang] : [],
    };
  }

  async perform(work: (job: Job) => Promise<Findings>): Promise<StepResult> {
    mkdirSync(this.step.folder, { recursive: true });
    writeFileSync(this.logPath, '');
    const timer = setTimeout(() => this.#timeUp.abort(), this.step.timeoutMs);
    const { summary, outcome, tests, pictures, ...found } = await work(this)
      .catch((error: unknown): Findings => {
        if (error instanceof Ended) return error.findings;
        const isHang = error instanceof GandiError && error.code === 'E_CANCELLED' && !this.step.signal?.aborted;
        if (isHang) return { summary: 'The step ran out of time.', errors: [this.#hang] };
        throw error;
      })
      .finally(() => clearTimeout(timer));
    const [errors, warnings] = [distinct(found.errors ?? []), distinct(found.warnings ?? [])];
    const listed = (kind: string, problems: Problem[]) => problems.map((problem) => `${kind}: ${lineOf(problem)}`);
    this.log([...listed('error', errors), ...listed('warning', warnings), summary].join('\n'));
    return {
      outcome: outcome ?? (errors.length ? 'failed' : 'passed'),
      exitCode: this.#exitCode,
      durationMs: Math.round(performance.now() - this.#began),
      logPath: this.logPath,
      digest: { summary, errors: shortened(errors, SHOWN.errors), warnings: shortened(warnings, SHOWN.warnings) },
      tests,
      pictures,
    };
  }
}

type Work<Options> = (job: Job, options: Options) => Promise<Findings>;

/** Makes one of an engine's steps out of its work. */
export const stepOf =
  <Options>(name: string, work: Work<Options>) =>
  (step: Step, options: Options): Promise<StepResult> =>
    new Job(step, name).perform((job) => work(job, options));
