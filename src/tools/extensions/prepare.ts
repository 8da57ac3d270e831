// Decides whether a call has to learn of its project's extensions first. Most have none, so this loads nothing heavy.
import { GandiError } from '../../base/errors.ts';
import { isThirdParty } from '../../blocks/prefixes.ts';
import { isEditorPath } from '../../editor/editors.ts';
import { extensionAddresses } from '../../project/extensions.ts';
import type { Project } from '../../project/model.ts';
import type { Snapshot } from '../../workspace/files/snapshot.ts';
import { FolderStore } from '../../workspace/stores/folder.ts';
import { unlessUnwritable } from '../core/memory.ts';
import { lines } from '../core/text.ts';
import type { Call, Reply, Tool } from '../core/tool.ts';
import { addressOf, isOfGandi } from './addresses.ts';
import type { Learnt } from './learn.ts';
import { withCode } from './needs.ts';

/** A folder's pages are text already, so these learn only for a file. */
const PRINTING = ['read', 'search', 'inspect'];
const COMPILING = ['open', 'unpack', 'write', 'patch', 'apply', 'verify', 'blocks'];
const PLAYING = ['run', 'assert', 'test', 'trace', 'explore', 'export'];

/** With no network, each try may take long. Playing needs the code, and always tries. */
const RETRY_MS = 10 * 60_000;

interface Failed {
  at: number;
  failures: Learnt['failures'];
}

interface Input {
  path?: string;
  stub?: string[];
  runner?: string;
  dryRun?: boolean;
  editor?: boolean;
}

/** Those that a run needs. For names, built-in blocks need none. `listed` adds those that the project only names. */
function withSource(snapshot: Snapshot, project: Project, plays: boolean, listed: boolean): string[] {
  const used = withCode(project).filter((id) => plays || isThirdParty(id));
  const named = listed ? [...extensionAddresses(project).keys(), ...project.json.extensions].filter(isThirdParty) : [];
  return [...new Set([...used, ...named])].filter((id) => addressOf(snapshot, id) !== undefined || isOfGandi(snapshot));
}

async function learnFor(name: string, { path, stub = [], runner, dryRun, editor }: Input, call: Call) {
  const { session } = call;
  if (editor || runner === 'fast' || isEditorPath(path ?? session.openPath())) return undefined;
  const workspace = session.workspace(path);
  const { store } = workspace;
  const isFolder = store instanceof FolderStore;
  if (isFolder && (dryRun || name === 'blocks' || PRINTING.includes(name))) return undefined;
  const { snapshot } = await workspace.load();
  const plays = PLAYING.includes(name);
  // A page may be waiting for the names, and then gives no blocks.
  const listed = isFolder && (!plays || snapshot.state.units.some(({ code }) => code.failed));
  const all = withSource(snapshot, isFolder ? snapshot.state.project : snapshot.project, plays, listed).filter(
    (id) => !stub.includes(id),
  );
  if (all.length === 0) return undefined;

  const { pinFor, pinOf, sourceOf } = await import('./code.ts');
  const { extensions } = snapshot.state;
  const wanted: string[] = [];
  for (const id of all) {
    const known = extensions.described.find((it) => it.id === id);
    const isCurrent = addressOf(snapshot, id)?.startsWith('data:')
      ? await sourceOf(call, snapshot, id).then((source) => pinOf(source).sha256 === known?.pin?.sha256, Boolean)
      : pinFor(snapshot, id);
    // An earlier release, or an editor, told the blocks and pinned nothing.
    if (!isCurrent && (plays || !known || known.pin)) wanted.push(id);
  }
  if (wanted.length === 0) return undefined;

  const last = session.memory.recall<Failed>(store.stateFolder, 'unnamed-extensions');
  if (!plays && last && Date.now() - last.at < RETRY_MS && wanted.every((id) => Object.hasOwn(last.failures, id)))
    return name === 'verify' ? { pinned: [], failures: last.failures, isFolder } : undefined;
  const { pinned, failures } = await (await import('./learn.ts')).learn(call, workspace, snapshot, wanted);
  const failed = Object.keys(failures).length ? { at: Date.now(), failures } : undefined;
  await session.memory.keep(store.stateFolder, 'unnamed-extensions', failed);
  return { pinned, failures, isFolder };
}

/** The tool itself tells of a project that cannot be read, and works on one that cannot be written. */
export const learnBefore = (tool: string, input: Input, call: Call) =>
  learnFor(tool, input, call).catch((error: NodeJS.ErrnoException) => {
    if (error.code === 'E_CANCELLED') throw error;
    return error instanceof GandiError ? undefined : void unlessUnwritable(error);
  });

/** Does a tool's `work` once the extensions are known, and adds what was learnt to its reply. */
export async function withExtensions(tool: Tool, input: Input, call: Call, work: () => Promise<Reply>): Promise<Reply> {
  if (tool.ofStudio || ![...PRINTING, ...COMPILING, ...PLAYING].includes(tool.name)) return work();
  const learnt = await learnBefore(tool.name, input, call);
  if (!learnt) return work();
  const { pinned, failures, isFolder } = learnt;
  const causes = Object.entries(failures).map(
    ([id, cause]) => `The blocks of ${id} have no names, and are not checked. ${cause}`,
  );
  // A page that uses those names fails for that reason.
  const reply = await work().catch((error: unknown) => {
    if (!(error instanceof GandiError && error.code === 'E_SOURCE')) throw error;
    throw new GandiError(error.code, lines(error.message, causes), error.details);
  });
  const unnamed = PLAYING.includes(tool.name) ? [] : Object.keys(failures);
  const pins = pinned.map(({ id, sha256 }) => `${id} (${sha256.slice(0, 12)})`).join(', ');
  const aside = lines(
    reply.aside,
    pinned.length > 0 &&
      `Named the blocks and pinned the code of ${pins} in ${isFolder ? 'extensions.json' : '.gandi/'}.`,
    unnamed.length > 0 && causes,
  );
  const data = { ...reply.data, ...(pinned.length > 0 && { pinned }), ...(unnamed.length > 0 && { unnamed }) };
  return { ...reply, data, aside: aside || undefined };
}
