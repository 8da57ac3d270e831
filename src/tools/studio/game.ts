// `gandi game …` and DSH's `/game …`: the studio for a person.
import { z } from 'zod';
import { GandiError } from '../../base/errors.ts';
import { suggest } from '../../base/nearest.ts';
import type { HookName } from '../../studio/hooks.ts';
import { TASK_VERSION } from '../../studio/state/task.ts';
import type { Studio } from '../../studio/studio.ts';
import { commits, type Workflow } from '../../studio/terms.ts';
import { asGandiError } from '../core/call.ts';
import { lines } from '../core/text.ts';
import { defineTool, type Call, type Reply } from '../core/tool.ts';
import { gameFolder, specialists, studioFor } from './context.ts';
import { judgedReply, statusReply, stepReply } from './replies.ts';
import { setMode } from './state.ts';
import { dirtyNote, runtime } from './tasks.ts';

const gameInput = z.strictObject({
  action: z.string().default('help').describe('see "game help"'),
  words: z.string().default('').describe('what to do'),
  scope: z.array(z.string()).optional().describe('a glob of the files that the task may change'),
  done: z.array(z.string()).optional().describe('something that must hold at the end'),
  specialists,
  path: gameFolder,
});

type GameInput = z.output<typeof gameInput>;

interface Action {
  takes?: string;
  does: string;
  /** It may call a model, or run for long. */
  works?: true;
  handle(input: GameInput, call: Call): Promise<Reply>;
}

async function carryOn(studio: Studio, ...notes: (string | false)[]): Promise<Reply> {
  const { advance, briefingOfCaller } = await runtime();
  const judged = studio.folder.task()?.evidence?.seal;
  await advance(studio);
  const task = (await studio.task())!;
  if (task.phase !== 'IMPLEMENT') return judgedReply(studio, task, ...notes);
  const yours = 'No agentCommand is set, so the change is yours to make. Then "game resume" checks and commits it.';
  // Whoever has just made an attempt knows the task.
  const briefing = task.evidence?.seal === judged && (await briefingOfCaller(studio, task));
  return judgedReply(studio, task, ...notes, yours, briefing);
}

const workflow = (name: Workflow, does: string, usualGoal?: string): Action => ({
  takes: usualGoal ? '[WHAT]' : 'WHAT',
  does,
  works: true,
  async handle({ words, scope, done, specialists, path }, call) {
    const goal = words.trim() || usualGoal;
    if (!goal) throw new GandiError('E_USAGE', `Say what to ${name}, as in: game debug the player can jump twice`);
    const [studio, { planFor, beginTask }] = [await studioFor(call, path, { staffed: true }), await runtime()];
    const { dirty } = await beginTask(studio, planFor(studio, { workflow: name, goal, files: scope, specialists }), {
      goal,
      scope,
      done,
    });
    return carryOn(studio, commits(name) && dirtyNote(dirty));
  },
});

async function test({ words, path }: GameInput, call: Call): Promise<Reply> {
  const studio = await studioFor(call, path, { staffed: true });
  const step = await studio.step('test', studio.project.projectRoot, (engine, at) =>
    engine.test(at, { scope: words || undefined }),
  );
  const reply = stepReply(step);
  if (step.outcome !== 'failed' || !studio.around.subagents) return reply;
  const { explainFailure } = await runtime();
  const analysis = await studio.folder
    .working(() => explainFailure(studio, reply.text))
    .catch((error: unknown) => `None: ${asGandiError(error).message}`);
  return { ...reply, data: { ...reply.data, analysis }, text: lines(reply.text, `Analysis: ${analysis}`) };
}

async function start({ path }: GameInput, call: Call): Promise<Reply> {
  const studio = await studioFor(call, path, { staffed: true });
  await studio.folder.write('state/project.json', { formatVersion: TASK_VERSION, ...studio.project });
  const { repositoryOf } = await import('../../studio/begin.ts');
  const gitFault = await repositoryOf(studio).then(
    () => undefined,
    (error: unknown) => asGandiError(error).message,
  );
  const status = await statusReply(studio);
  const alone =
    !studio.around.subagents &&
    'No agentCommand is set. You make the changes, and only solo mode, which has no verifier, can commit.';
  return {
    data: status.data,
    text: lines(status.text, gitFault, alone, 'Next: "game build WHAT" or "game debug WHAT".'),
  };
}

async function hook({ words, path }: GameInput, call: Call): Promise<Reply> {
  const { HOOKS, runHook } = await import('../../studio/hooks.ts');
  const [, name = '', subject] = /^(\S*)\s*(.*)$/s.exec(words)!;
  if (!Object.hasOwn(HOOKS, name))
    throw new GandiError('E_USAGE', `There is no hook ${JSON.stringify(name)}. ${suggest(name, Object.keys(HOOKS))}`);
  const remark = await runHook(await studioFor(call, path), name as HookName, subject);
  return { data: remark, text: remark.context ?? '', failure: remark.deny ?? remark.ask };
}

const listing = (kind: 'roles' | 'skills' | 'templates', one: 'role' | 'skill' | 'template'): Action => ({
  takes: '[NAME]',
  does: `List the ${kind}, or print one`,
  async handle({ words, path }, { session }) {
    const [{ loadKnowledge }, { detectProject }] = [
      await import('../../studio/knowledge/index.ts'),
      await import('../../studio/engines/index.ts'),
    ];
    const folder = session.resolve(path ?? '.');
    const knowledge = loadKnowledge(
      session.resolve(detectProject(folder)?.projectRoot ?? folder),
      session.settings.knowledgePool,
    );
    if (words) {
      const entry = knowledge[one](words);
      return { data: { name: entry.name, text: entry.text() }, text: entry.text() };
    }
    const entries = knowledge[kind].map(({ name, description, aliases }) => ({ name, description, aliases }));
    return {
      data: { [kind]: entries },
      text: entries
        .map(({ name, description, aliases }) => `${[name, ...aliases].join(', ')}: ${description}`)
        .join('\n'),
    };
  },
});

export const GAME_ACTIONS: Map<string, Action> = new Map<string, Action>(
  Object.entries({
    start: { does: 'Detect the engine and set the studio up', handle: start },
    status: {
      does: 'Show the project, the task and its gates',
      handle: async ({ path }, call) => statusReply(await studioFor(call, path)),
    },
    build: workflow('build', 'Add a feature'),
    debug: workflow('debug', 'Fix a bug'),
    design: workflow('design', 'Write a design document'),
    prototype: workflow('prototype', 'Try an idea, with no tests asked for'),
    perf: workflow('perf', 'Make something faster'),
    ship: workflow('ship', 'Make the game ready, and build what players get', 'Make the game ready for release'),
    review: workflow(
      'review',
      'Have a verifier judge what is not committed, or else the last commit',
      'Review the change for faults',
    ),
    test: { takes: '[SCOPE]', does: "Run the engine's tests, and have failures explained", works: true, handle: test },
    resume: {
      does: 'Go on with the task, or give a blocked one more rounds',
      works: true,
      handle: async ({ path }, call) => carryOn(await studioFor(call, path, { staffed: true })),
    },
    cancel: {
      does: 'Drop the task, and leave its changes in the files',
      async handle({ path }, call) {
        const cancelled = await (await runtime()).cancelTask(await studioFor(call, path));
        return {
          data: { cancelled },
          text: `Cancelled ${cancelled}. Its changes are still in the files, and are not committed.`,
        };
      },
    },
    mode: {
      takes: '[solo|lean|studio]',
      does: 'Show or set how much review a task gets',
      async handle({ words, path }, call) {
        const studio = await studioFor(call, path);
        return words
          ? setMode(studio, words.toLowerCase())
          : { data: { reviewMode: studio.mode() }, text: `The mode is ${studio.mode()}.` };
      },
    },
    agents: listing('roles', 'role'),
    skills: listing('skills', 'skill'),
    templates: listing('templates', 'template'),
    hook: { takes: 'NAME [SUBJECT]', does: "Run one of the hooks, for a host's own hook settings", handle: hook },
    help: {
      does: 'Show this list',
      handle: async () => ({ data: { actions: [...GAME_ACTIONS.keys()] }, text: help() }),
    },
  } satisfies Record<string, Action>),
);

const help = (): string =>
  [...GAME_ACTIONS].map(([name, { takes = '', does }]) => `${`game ${name} ${takes}`.padEnd(30)}${does}`).join('\n');

export const game = defineTool({
  name: 'game',
  description: 'Take a task to a verified commit, in Scratch, Godot, Unity or Unreal. "game help" lists the actions.',
  input: gameInput,
  effect: 'write',
  command: { positionals: ['action', 'words'], example: 'gandi game debug the player can jump twice', only: true },
  async handle(input, call) {
    const action = GAME_ACTIONS.get(input.action.toLowerCase());
    if (action) return action.handle(input, call);
    throw new GandiError(
      'E_USAGE',
      `There is no action ${JSON.stringify(input.action)}. ${suggest(input.action, GAME_ACTIONS.keys())}\n${help()}`,
    );
  },
});
