import { accessSync, constants } from 'node:fs';
import { z } from 'zod';
import { packageFile, packageVersion } from '../../base/package.ts';
import { DEFAULT_SEED, DEFAULT_TICKS } from '../../driver/recipe.ts';
import type { Runner } from '../../runner/index.ts';
import { FolderStore } from '../../workspace/stores/folder.ts';
import { asGandiError } from '../core/call.ts';
import type { Session } from '../core/session.ts';
import { defineTool } from '../core/tool.ts';

const OLDEST_NODE = '20.19';

/** Plays the packaged example to a picture. On the fast runner that takes the VM, both native libraries and the fonts. */
async function playExample(session: Session, runner: Runner): Promise<string> {
  const example = new FolderStore(packageFile('examples', 'catch-the-apples'), () => {});
  const { project } = (await example.load())!.snapshot;
  const step = {
    kind: 'play' as const,
    greenFlag: true,
    frames: 10,
    input: [{ frame: 0, key: 'ArrowRight', isDown: true }],
  };
  const recipe = { seed: DEFAULT_SEED, ticks: DEFAULT_TICKS, steps: [step] };
  const { result, picture } = await session
    .host(runner)
    .play(project, recipe, { picture: { format: 'jpeg', monitors: true } });
  const x = result.targets.find(({ name }) => name === 'Basket')?.x;
  if (x !== 80 || !picture?.length)
    throw new Error(`The example's basket ended at x ${x}, not 80. Install gandi-studio again.`);
  return 'played the example and drew it';
}

export interface Examination {
  name: string;
  /** It is skipped unless that one has passed. */
  needs?: string;
  /** The main job works without it. */
  optional?: true;
  run(session: Session): Promise<string> | string;
}

const EXAMINATIONS: Examination[] = [
  {
    name: 'node',
    run() {
      const { node } = process.versions;
      if (node.localeCompare(OLDEST_NODE, 'en', { numeric: true }) < 0)
        throw new Error(`${node} is too old. Install Node ${OLDEST_NODE} or later.`);
      return `${node} on ${process.platform} ${process.arch}`;
    },
  },
  { name: 'working folder', run: ({ folder }) => (accessSync(folder, constants.W_OK), `${folder} can be written`) },
  { name: 'fast runner', run: (session) => playExample(session, 'fast') },
  { name: 'browser runner', optional: true, run: (session) => playExample(session, 'browser') },
];

export const doctor = defineTool({
  name: 'doctor',
  description: 'Test this installation by playing a game, and say what to fix.',
  input: z.strictObject({ live: z.boolean().optional().describe('test the editor too, in a new tab') }),
  effect: 'read',
  isUnlisted: true,
  command: { example: 'gandi doctor' },
  async handle({ live }, call) {
    const { session } = call;
    const ofEditor = live ? (await import('../editor/examine.ts')).editorExaminations(call) : [];
    const checks: { name: string; state: string; detail: string }[] = [];
    for (const { name, needs, optional, run } of [...EXAMINATIONS, ...ofEditor]) {
      if (needs && !checks.some((check) => check.name === needs && check.state === 'ok')) {
        checks.push({ name, state: 'unrun', detail: `needs ${needs}` });
        continue;
      }
      try {
        checks.push({ name, state: 'ok', detail: await run(session) });
      } catch (error) {
        const known = asGandiError(error);
        const isAbsent = known.code === 'E_NO_BROWSER' && !known.details?.found;
        checks.push({
          name,
          state: !optional ? 'failed' : isAbsent ? 'absent' : 'broken',
          detail: known.code === 'E_INTERNAL' ? (error as Error).message : known.message,
        });
      }
    }
    const failed = checks.filter(({ state }) => state === 'failed').map(({ name }) => name);
    return {
      data: { version: packageVersion(), ok: failed.length === 0, checks, settings: session.settings },
      text: [
        `gandi-studio ${packageVersion()}`,
        ...checks.map(({ name, state, detail }) => `${state.padEnd(7)}${name}: ${detail}`),
      ].join('\n'),
      failure: failed.length ? `This installation has a fault in: ${failed.join(', ')}.` : undefined,
    };
  },
});
