// Source on its way to another project or another editor.
import { posix } from 'node:path';
import { isError } from '../../base/diagnostic.ts';
import type { Editor } from '../../blocks/index.ts';
import type { Project, Target } from '../../project/model.ts';
import { hasSource, sourceIn, withSource } from '../../project/source-comments.ts';
import { manifestFile } from '../files/manifest.ts';
import { findPath, folded, MANIFEST } from '../files/paths.ts';
import type { Snapshot } from '../files/snapshot.ts';
import { unitErrors } from '../files/state.ts';
import { textsOf } from './codes.ts';
import { isModule, travels } from './paths.ts';
import { isModuleEntry } from './record.ts';
import { sourcesIn, type Texts } from './text.ts';

/** The modules that a target's pages import, and those that they import in turn. */
export function modulesOf(snapshot: Snapshot, target: Target): Texts {
  const { files } = snapshot;
  const folder = `${snapshot.folderOf(target)}/`;
  const reached = new Set([...files.keys()].filter((path) => path.startsWith(folder) && travels(path)));
  for (const file of hasSource(target) ? reached : []) {
    for (const node of sourcesIn(textsOf(files, (path) => path === file))[0]?.body ?? []) {
      const from = 'source' in node && node.source ? String(node.source.value) : '';
      const path = findPath(files, from.startsWith('.') ? posix.join(posix.dirname(file), from) : from);
      if (path) reached.add(path);
    }
  }
  return textsOf(files, (path) => reached.has(path) && isModule(path));
}

/** The project with each of these sprites carrying the modules that it needs, and the stage carrying no source. */
export function withOwnModules(snapshot: Snapshot, sprites: readonly Target[]): Project {
  const { project } = snapshot;
  const targets = project.json.targets.map((target) => {
    if (target.isStage) return withSource(target, new Map());
    if (!sprites.includes(target) || !hasSource(target)) return target;
    const own = [...sourceIn(target)].filter(([path]) => !isModuleEntry(path));
    const modules = [...modulesOf(snapshot, target)].map(([path, text]) => [`/${path}`, text] as const);
    return withSource(target, new Map([...own, ...modules]));
  });
  return { ...project, json: { ...project.json, targets } };
}

/** A module that the project has under the same path, and that says something else. */
export function clashingModule(modules: Texts, { files }: Snapshot): string | undefined {
  const own = new Map([...textsOf(files, isModule)].map(([path, text]) => [folded(path), text]));
  return [...modules].find(([path, text]) => (own.get(folded(path)) ?? text) !== text)?.[0];
}

/** The project with its source built for another editor. It is as it was if that has errors, or if blocks say it all. */
export function builtFor(snapshot: Snapshot, editor: Editor): Snapshot {
  const manifest = snapshot.state.manifest();
  if (manifest.editor === editor) return snapshot;
  const built = snapshot.withFiles(new Map([[MANIFEST, manifestFile(() => ({ ...manifest, editor }))()]]));
  const { diagnostics, units } = built.state;
  if ([...diagnostics, ...units.flatMap(unitErrors)].some(isError)) return snapshot;
  return [snapshot, built].some(({ project }) => project.json.targets.some(hasSource)) ? built : snapshot;
}
