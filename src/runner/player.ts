import { GandiError, type ErrorCode } from '../base/errors.ts';
import type { Recipe } from '../driver/recipe.ts';
import type { Project } from '../project/model.ts';
import type { Played, PlayOptions } from './host.ts';
import { Progress, type Phase } from './progress.ts';
import type { Reply } from './protocol.ts';
import { watch, type Overdue } from './watchdog.ts';

const DOING: Record<Phase, string> = {
  start: 'starting',
  load: 'loading the project',
  play: 'playing',
  report: 'reading the result',
  picture: 'drawing the picture',
  convert: 'converting the project',
  extension: "starting an extension's code",
};

export const cancelled = (): GandiError => new GandiError('E_CANCELLED', 'The run was cancelled.');

/** A thread or a browser that plays, watched from outside. It takes one job at a time, and none once it has ended. */
export abstract class Player {
  protected readonly progress = new Progress();
  protected project?: Project;
  private job?: { resolve: (value: never) => void; reject: (error: GandiError) => void };
  private stopping?: Promise<void>;

  abstract play(project: Project, recipe: Recipe, options: PlayOptions): Promise<Played>;

  protected abstract stop(): Promise<void>;

  /** A clock of the processor time that this player has used. */
  protected abstract workedMs(): number;

  get ended(): boolean {
    return this.stopping !== undefined;
  }

  /** A job under way fails with `error`. */
  end(error: GandiError): Promise<void> {
    this.job?.reject(error);
    return (this.stopping ??= this.stop());
  }

  /** Watches the job that `begin` starts, until `answer` is called. */
  protected async run<T>(begin: () => void, options: PlayOptions): Promise<T> {
    const { signal } = options;
    const cancel = () => void this.end(cancelled());
    const stopWatching = watch(
      this.progress,
      () => this.workedMs(),
      options,
      (overdue) => void this.end(this.timeout(overdue)),
    );
    signal?.addEventListener('abort', cancel);
    try {
      return await new Promise<T>((resolve, reject) => {
        this.job = { resolve, reject };
        this.progress.enter('start');
        begin();
      });
    } finally {
      this.job = undefined;
      stopWatching();
      signal?.removeEventListener('abort', cancel);
    }
  }

  protected answer(reply: Reply<unknown>): void {
    if ('value' in reply) return this.job?.resolve(reply.value as never);
    const { code, message, details } = reply.failure;
    const where = code === 'E_EXTENSION' && this.progress.where(this.project?.json);
    this.job?.reject(
      code ? new GandiError(code, message, where ? { ...where, ...details } : details) : this.crash(message),
    );
  }

  private timeout({ limit, ms, isStuck }: Overdue): GandiError {
    const what = {
      deadline: `The run passed its deadline of ${ms / 1000} s`,
      stall: `The run was held up for ${ms / 1000} s of processor time`,
      run: `The run took more than ${ms / 1000} s of processor time`,
      wait: `The runner stood still for ${ms / 1000} s`,
    }[limit];
    const hangs = isStuck && limit !== 'wait' && this.progress.phase === 'play';
    const nextStep =
      this.progress.phase === 'extension' && limit === 'stall'
        ? 'Its code may have a loop that never ends. Remove the extension, or give its id in stub.'
        : hangs
          ? 'Look for a loop that never ends in a custom block that runs without screen refresh. If the work is meant to be this heavy, give fewer ticks or a longer deadline.'
          : limit === 'wait'
            ? 'The computer may be too busy. Try again, or give a longer deadline.'
            : 'Give a longer deadline.';
    return this.error('E_RUNNER_TIMEOUT', what, nextStep, { hangs });
  }

  protected crash(cause: string): GandiError {
    return this.error(
      'E_RUNNER_FAILED',
      `The runner stopped (${cause})`,
      this.progress.phase === 'play'
        ? 'Look for a custom block that calls itself for ever, or a list or text that grows without end.'
        : 'Check the project for damage, and try again.',
    );
  }

  private error(code: ErrorCode, what: string, nextStep: string, details?: object): GandiError {
    const where = this.progress.where(this.project?.json);
    const frame = where.frame === undefined ? '' : ` frame ${where.frame}`;
    const script = where.target === undefined ? '' : `, in a script of ${JSON.stringify(where.target)}`;
    return new GandiError(code, `${what} while ${DOING[where.phase]}${frame}${script}. ${nextStep}`, {
      ...where,
      ...details,
    });
  }
}
