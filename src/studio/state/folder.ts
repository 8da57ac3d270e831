import {
  appendFileSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { z } from 'zod';
import { GandiError } from '../../base/errors.ts';
import { confineTo } from '../../workspace/confine.ts';
import { isLocked, withLock } from '../../workspace/lock.ts';
import { writeAtomically } from '../../workspace/state.ts';
import type { PathGuard } from '../../workspace/stores/store.ts';
import { beforeWriting } from '../../workspace/write-limit.ts';
import { MODES, type Mode } from '../terms.ts';
import { isOver, TASK, TASK_VERSION, type Task } from './task.ts';

export const STUDIO_FOLDER = '.dsh/game-studio';
/** What stays on this computer. Roles, skills and rules beside them are for committing. */
export const LOCAL_PARTS = ['.gitignore', 'state', 'verification', 'logs', 'checkout'];

const KEPT_LOGS = 60;
const WORKER = 'state/working/pid';

export type Log = 'decisions' | 'issues';

const textOf = (path: string) => (existsSync(path) ? new TextDecoder().decode(readFileSync(path)) : undefined);

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

/** What the studio keeps in a project. */
export class StudioFolder {
  readonly #root: string;
  readonly #guard: PathGuard;

  constructor(projectRoot: string) {
    this.#root = join(projectRoot, STUDIO_FOLDER);
    this.#guard = confineTo(projectRoot);
  }

  /** A project may come with links, and none may lead our writes out of it. */
  path(...parts: string[]): string {
    const path = join(this.#root, ...parts);
    this.#guard(path);
    return path;
  }

  /** A folder that exists, and that git ignores. */
  make(...parts: string[]): string {
    const folder = this.path(...parts);
    beforeWriting(folder);
    mkdirSync(folder, { recursive: true });
    const ignore = this.path('.gitignore');
    if (!existsSync(ignore)) writeFileSync(ignore, LOCAL_PARTS.map((part) => `/${part}\n`).join(''));
    return folder;
  }

  /** An empty folder for one step of an engine. */
  newLogFolder(action: string): string {
    const logs = this.make('logs');
    for (const old of readdirSync(logs).sort().slice(0, -KEPT_LOGS))
      rmSync(join(logs, old), { recursive: true, force: true });
    return mkdtempSync(join(logs, `${new Date().toISOString().replace(/\D/g, '')}-${action}-`));
  }

  async write(path: string, content: string | object): Promise<void> {
    this.make(dirname(path));
    await writeAtomically(
      this.path(path),
      typeof content === 'string' ? content : `${JSON.stringify(content, null, 2)}\n`,
    );
  }

  /** Only one process at a time works on the task. Short updates of its record take a lock of their own. */
  working = <Result>(work: () => Promise<Result>): Promise<Result> =>
    withLock(this.make('state', 'working'), () => this.write(WORKER, String(process.pid)).then(work));

  /** A killed worker leaves its lock for some seconds, so its process is looked for too. */
  async isWorkedOn(): Promise<boolean> {
    const pid = Number(textOf(this.path(WORKER)));
    return pid > 0 && isAlive(pid) && isLocked(this.path(dirname(WORKER)));
  }

  locked = <Result>(work: () => Promise<Result>): Promise<Result> => withLock(this.make('state'), work);

  mode(): Mode | undefined {
    const path = this.path('state/review-mode');
    const saved = textOf(path)?.trim().toLowerCase();
    if (saved === undefined || MODES.includes(saved as Mode)) return saved as Mode | undefined;
    throw new GandiError('E_STUDIO_STATE', `${path} names no mode. Set one with "game mode" and ${MODES.join(', ')}.`);
  }

  /** The latest task, which may be over. */
  task(): Task | undefined {
    const path = this.path('state/active-task.json');
    const text = textOf(path);
    if (text === undefined) return undefined;
    let saved: { version?: unknown } | undefined;
    try {
      saved = JSON.parse(text) as typeof saved;
      return TASK.parse(saved);
    } catch (error) {
      if (Number(saved?.version) > TASK_VERSION)
        throw new GandiError('E_STUDIO_STATE', `${path} was written by a newer gandi-studio. Upgrade.`);
      const cause =
        error instanceof z.ZodError
          ? `${error.issues[0]!.path.join('.')}: ${error.issues[0]!.message}`
          : (error as Error).message;
      throw new GandiError(
        'E_STUDIO_STATE',
        `${path} is damaged (${cause}). Fix it, or set it aside with "game cancel". Your files are not affected.`,
      );
    }
  }

  /** The task that is under way, or blocked. */
  activeTask(): Task {
    const task = this.task();
    if (task && !isOver(task)) return task;
    throw new GandiError(
      'E_NO_TASK',
      'No task is under way. Start one with "game build" or "game debug", or with game_studio_route and a goal.',
    );
  }

  async save(task: Task): Promise<Task> {
    const saved = TASK.parse({ ...task, updatedAt: new Date().toISOString() });
    if (isOver(saved) || saved.phase === 'BLOCKED') await this.write(`verification/${saved.id}/task.json`, saved);
    await this.write('state/active-task.json', saved);
    return saved;
  }

  /** Changes the newest record of a task, unless that task has ended meanwhile. */
  update(
    { id }: Pick<Task, 'id'>,
    change: Partial<Task> | ((task: Task) => Partial<Task> | Promise<Partial<Task>>),
  ): Promise<Task> {
    return this.locked(async () => {
      const task = this.task();
      if (task?.id !== id || isOver(task)) throw new GandiError('E_CANCELLED', `The task ${id} has ended meanwhile.`);
      return this.save({ ...task, ...(typeof change === 'function' ? await change(task) : change) });
    });
  }

  setTaskAside(): string {
    const aside = join(this.make('verification'), `unreadable-task-${Date.now()}.json`);
    renameSync(this.path('state/active-task.json'), aside);
    return aside;
  }

  append(log: Log, record: object): Promise<void> {
    const path = this.path(`state/${log}.jsonl`);
    return this.locked(async () => {
      // A killed writer may have left half a line.
      const isTorn = /[^\n]$/.test(textOf(path)?.slice(-1) ?? '');
      appendFileSync(path, `${isTorn ? '\n' : ''}${JSON.stringify({ ...record, ts: new Date().toISOString() })}\n`);
    });
  }

  records(log: Log): { records: unknown[]; torn: number } {
    const lines = (textOf(this.path(`state/${log}.jsonl`)) ?? '').split('\n').filter((line) => line.trim());
    const records = lines.flatMap((line): unknown[] => {
      try {
        return [JSON.parse(line)];
      } catch {
        return [];
      }
    });
    return { records, torn: lines.length - records.length };
  }
}
