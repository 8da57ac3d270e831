// What the studio says at the moments that a host can tell it about. These only remind: the commit itself enforces.
import { existsSync, readFileSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { GandiError } from '../base/errors.ts';
import { holdsWhatItsNameSays } from './gates/assets.ts';
import { STUDIO_FOLDER } from './state/folder.ts';
import { isOver, type Task } from './state/task.ts';
import type { Studio } from './studio.ts';
import { commits } from './terms.ts';

export interface Remark {
  /** For the model to read. */
  context?: string;
  /** Why a command is refused, or needs the person's consent. */
  deny?: string;
  ask?: string;
}

/** `subject` is the shell command, the written file or the subagent's name. */
type Hook = (studio: Studio, subject: string) => Remark | Promise<Remark>;

function underWay({ folder }: Studio): Task | undefined {
  const task = folder.task();
  return task && !isOver(task) ? task : undefined;
}

/** What a model must still know after its conversation has been cut short. */
async function taskReminder(studio: Studio): Promise<Remark> {
  const task = await studio.task();
  if (!task || isOver(task)) return {};
  const { id, workflow, phase, contract, completed, next } = task;
  const done = completed.length ? ` So far: ${completed.slice(-3).join(' ')}` : '';
  const context = `The game studio's ${workflow} task ${id} is in phase ${phase}. Goal: ${contract.goal} Scope: ${contract.scope.join(', ')}.${done} Next: ${next}`;
  return { context };
}

const log =
  (kind: string): Hook =>
  async (studio, subject) => {
    const task = underWay(studio);
    if (task)
      await studio.folder.append('decisions', {
        kind,
        data: { task: task.id, phase: task.phase, subject: subject || undefined },
      });
    return {};
  };

const WORD = String.raw`(?:"[^"]*"|'[^']*'|[^\s"';&|])+`;

/** Whether a shell line runs a git subcommand anywhere in it, after any of git's own options. */
const runsGit = (line: string, subcommand: string) =>
  new RegExp(
    String.raw`(?:^|[\s;&|(/\\])git(?:\.exe)?(?:\s+(?:-[Cc]\s+${WORD}|--${WORD}))*\s+${subcommand}(?![\w-])`,
  ).test(line);

const inProject = ({ project }: Studio, file: string) =>
  relative(project.projectRoot, resolve(project.projectRoot, file)).replaceAll('\\', '/');

function gaps({ project }: Studio): Remark {
  const has = (...names: string[]) => names.some((name) => existsSync(join(project.projectRoot, name)));
  const hasTests = project.engine === 'unreal' || has('test', 'tests', 'Tests', 'Assets/Tests');
  return {
    context: hasTests
      ? undefined
      : 'This game has no folder of tests, and the studio commits no feature or fix without a passing test.',
  };
}

export const HOOKS = {
  'session-start': taskReminder,
  'session-stop': log('session-stop'),
  'detect-gaps': gaps,
  'pre-compact': log('compact'),
  'post-compact': taskReminder,
  notify: (studio) => (underWay(studio)?.phase === 'BLOCKED' ? taskReminder(studio) : {}),
  'log-agent': log('agent-start'),
  'log-agent-stop': log('agent-stop'),
  'validate-commit'(studio, line) {
    const task = runsGit(line, 'commit') && underWay(studio);
    return task && commits(task.workflow)
      ? { deny: 'A studio task is under way. Commit it with game_studio_gate, or have the user cancel it.' }
      : {};
  },
  'validate-push': (_studio, line) => (runsGit(line, 'push') ? { ask: "This would publish the game's commits." } : {}),
  'validate-assets'(studio, written) {
    const file = inProject(studio, written);
    const path = join(studio.project.projectRoot, file);
    if (file.startsWith('../') || !existsSync(path)) return {};
    const fault =
      holdsWhatItsNameSays(file)?.(readFileSync(path)) === false ? [`${file} does not hold what its name says.`] : [];
    const rules = underWay(studio) ? studio.knowledge().rulesFor([file]) : [];
    return {
      context: [...fault, ...rules.map((rule) => `Rule ${rule.name}:\n${rule.text()}`)].join('\n') || undefined,
    };
  },
  'validate-skill-change'(studio, written) {
    try {
      if (inProject(studio, written).startsWith(`${STUDIO_FOLDER}/`)) studio.knowledge();
      return {};
    } catch (error) {
      if (error instanceof GandiError) return { context: error.message };
      throw error;
    }
  },
} satisfies Record<string, Hook>;

export type HookName = keyof typeof HOOKS;

export const runHook = async (studio: Studio, name: HookName, subject = ''): Promise<Remark> =>
  (HOOKS[name] as Hook)(studio, subject);
