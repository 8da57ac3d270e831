// The tools that also take a Godot project, and the options of theirs that mean something there.
import { GandiError } from '../../base/errors.ts';
import { detectProject } from '../../engines/detect.ts';
import { GodotProject } from '../../engines/godot/project.ts';
import { commandName, type Call, type Reply, type Tool } from '../core/tool.ts';
import { godotCall, type GodotCall } from './call.ts';

type Handler = (input: never, call: GodotCall) => Promise<Reply>;

const PLAYING = 'frames seconds hold input setup until seed scene deadline watch';
const RUNNING = `${PLAYING} greenFlag coverage screenshot filmstrip`;

const TOOLS: Record<string, [options: string, load: () => Promise<Handler>]> = {
  run: [`${RUNNING} seeds`, async () => (await import('./run.ts')).run],
  assert: [`${RUNNING} condition when at`, async () => (await import('./run.ts')).assert],
  observe: ['target watch', async () => (await import('./run.ts')).observe],
  screenshot: ['savePath saved filmstrip scene', async () => (await import('./run.ts')).view],
  trace: [`${PLAYING} plot profile from`, async () => (await import('./trace.ts')).trace],
  test: [
    'tests filter seeds seed scene coverage shard junit csv screenshot deadline',
    async () => (await import('./test.ts')).test,
  ],
  explore: ['goal invariant budget frames seed scene', async () => (await import('./explore.ts')).explore],
  verify: ['maxIssues', async () => (await import('./project.ts')).check],
  inspect: ['target name scene', async () => (await import('./project.ts')).inspect],
  status: ['', async () => (await import('./project.ts')).status],
  open: ['', async () => (await import('./project.ts')).open],
  blocks: ['words paged offset limit', async () => (await import('./classes.ts')).lookUp],
};

const NEEDS_NO_RUN = ['verify', 'open', 'status', 'blocks'];

export async function handleInGodot(
  tool: Tool,
  input: Record<string, unknown>,
  call: Call,
  folder: string,
): Promise<Reply> {
  if (!Object.hasOwn(TOOLS, tool.name)) return tool.handle(input, call);
  const [options, load] = TOOLS[tool.name]!;
  const taken = ['path', ...options.split(' ')];
  const foreign = Object.keys(input).find(
    (name) => !taken.includes(name) && input[name] !== tool.input.shape[name].safeParse(undefined).data,
  );
  if (foreign)
    throw new GandiError(
      'E_USAGE',
      `"${foreign}" does not work on a Godot project. Leave it out. "guide godot" has the options.`,
    );
  const detected = detectProject(folder)!;
  if (detected.version === '3' && !NEEDS_NO_RUN.includes(tool.name)) {
    throw new GandiError(
      'E_UNSUPPORTED',
      `"${commandName(tool)}" needs a Godot 4 project, and this one is for Godot 3. "guide engines" shows how to build, test and run it.`,
    );
  }
  return (await load())({ ...input, path: folder } as never, godotCall(call, new GodotProject(detected)));
}
