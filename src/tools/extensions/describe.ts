// Only running an extension's code tells its blocks. That happens in the browser runner, on an empty stage.
import { GandiError } from '../../base/errors.ts';
import type { DescribedExtension } from '../../blocks/described.ts';
import { CATEGORIES } from '../../blocks/index.ts';
import { nameBlocks } from '../../pages/extension-names.ts';
import { SUPPLIED_BY_TURBOWARP } from '../../project/extensions.ts';
import { stageOf, type Project } from '../../project/model.ts';
import type { Extension } from '../../runner/host.ts';
import { DESCRIBED } from '../../workspace/files/extensions.ts';
import type { Call } from '../core/tool.ts';
import { newRun } from '../runs/current.ts';

export async function describeInBrowser(
  { session, signal }: Call,
  project: Project,
  extensions: Extension[],
): Promise<DescribedExtension[]> {
  const stage = { ...stageOf(project), blocks: {}, comments: {}, sounds: [] };
  const empty = { ...project, json: { targets: [stage], monitors: [], extensions: [] } };
  const options = { extensions, describes: true, signal };
  return (await session.host('browser').play(empty, newRun({}).recipe, options)).extensions!;
}

/** `known` with an extension added or brought up to date, and its blocks named. */
export function withDescribed(
  known: readonly DescribedExtension[],
  extension: DescribedExtension,
): DescribedExtension[] {
  const { id, pin } = extension;
  const [fault] = DESCRIBED([extension], 'extensions');
  if (fault) throw new GandiError('E_EXTENSION', `Its blocks cannot be read: ${fault}`);
  const isBuiltIn = CATEGORIES.some((category) => category.id === id);
  if (isBuiltIn && !SUPPLIED_BY_TURBOWARP.has(id))
    throw new GandiError('E_EXTENSION', `It takes the id ${id}, which built-in blocks have. Give it another.`);
  const { title, blocks } = nameBlocks(isBuiltIn ? { ...extension, blocks: [] } : extension, known);
  const others = known.filter((other) => other.id !== id);
  return [...others, { id, title, ...(pin && { pin }), blocks }].sort((a, b) => (a.id < b.id ? -1 : 1));
}
