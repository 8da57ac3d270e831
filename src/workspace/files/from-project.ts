// From the model to files: afresh, or by changing as little as possible of the files that there are.
import { isDeepStrictEqual } from 'node:util';
import { lazy, type Lazy } from '../../base/lazy.ts';
import type { Editor } from '../../blocks/index.ts';
import { nameData, planPages, scopeFor, type PageRecord } from '../../pages/arrange.ts';
import { declareData } from '../../pages/compile/data.ts';
import { kindsInBlocks } from '../../pages/kinds.ts';
import { patchPage, printPage } from '../../pages/print/page.ts';
import type { World } from '../../pages/scope.ts';
import { spritesOf, stageOf, type Project, type Target } from '../../project/model.ts';
import { editorOf, usualEditorOf } from '../../project/scripts/editor.ts';
import { dataOf } from '../../project/scripts/index.ts';
import { printBody, printedBody, updateBody } from './body.ts';
import { compiledCode, compileKnown, constant, hasLayout, layoutFile, printCode, type Code } from './code.ts';
import { EXTENSIONS, type Extensions } from './extensions.ts';
import { sameCode, stillHolds } from './facts.ts';
import { LAYOUT, layoutOf, type Layout } from './layout.ts';
import { manifestFile, manifestOf } from './manifest.ts';
import {
  bytesOf,
  encodeName,
  findPath,
  folded,
  freePath,
  MANIFEST,
  OTHER_ASSETS,
  safeName,
  SPRITES,
  STAGE,
  textOf,
  type Files,
} from './paths.ts';
import { filesOfUnits, layersOf, passesThrough, type State, type Unit } from './state.ts';
import { unclaimed, VARIABLES, variablesFile } from './variables.ts';

const stageFirst = (project: Project) => [stageOf(project), ...spritesOf(project)];

function worldOf(
  project: Project,
  wished: Editor | undefined,
  stageRecords: readonly PageRecord[],
  { table }: Extensions,
): Lazy<World> {
  return lazy(() => {
    const [stage, needed] = [stageOf(project), editorOf(project.json)];
    const editor = needed === 'scratch' ? (wished ?? usualEditorOf(project.json)) : needed;
    return { editor, table, stage, sprites: spritesOf(project), globals: nameData(stage, stageRecords) };
  });
}

function foldersOf(targets: Target[], kept: (string | undefined)[] = []): string[] {
  const taken = new Set(kept.map((folder) => folded(folder ?? '')));
  return targets.map(
    (target, at) => kept[at] ?? (target.isStage ? STAGE : freePath(SPRITES + safeName(target.name), '', taken)),
  );
}

function stateOf(
  project: Project,
  units: Unit[],
  world: Lazy<World>,
  extensions: Extensions,
  passing: Files = new Map(),
  cameWith: string[] = [],
): State {
  const folders = units.map(({ folder }) => folder);
  const manifest = lazy(() => manifestOf(project.json, folders, world().editor, cameWith));
  const files = new Map([[MANIFEST, manifestFile(manifest)], ...filesOfUnits(units), ...passing]);
  if (extensions.file) files.set(EXTENSIONS, extensions.file);
  const used = new Set(units.flatMap(({ body }) => [...body.assets.keys()]));
  for (const [name, file] of project.assets) if (!used.has(name)) files.set(OTHER_ASSETS + encodeName(name), file);
  return {
    files,
    units,
    manifest,
    extensions,
    project,
    diagnostics: [],
    inModules: [],
    kinds: lazy(() => kindsInBlocks(world())),
  };
}

/** A store that holds no text asks for the printed pages after each change, and most targets are as they were. */
const printed = new WeakMap<Target['blocks'], { code: Code; records: readonly PageRecord[] }>();

function printedCode(
  target: Target,
  folder: string,
  stage: Target,
  world: Lazy<World>,
  records: readonly PageRecord[],
): Code {
  const kept = printed.get(target.blocks);
  const isFit =
    kept?.code.folder === folder && sameCode(kept.code.target, target) && isDeepStrictEqual(kept.records, records);
  if (isFit && kept.code.target.frames === target.frames && stillHolds(kept.code, target, world())) return kept.code;
  const code = printCode(target, folder, stage, world, records);
  printed.set(target.blocks, { code, records });
  return code;
}

export function printProject(
  project: Project,
  editor: Editor | undefined,
  recordsFor: (target: Target) => readonly PageRecord[],
  extensions: Extensions,
): State {
  const targets = stageFirst(project);
  const world = worldOf(project, editor, recordsFor(targets[0]!), extensions);
  const units = foldersOf(targets).map((folder, at) => {
    const target = targets[at]!;
    const code = printedCode(target, folder, targets[0]!, world, recordsFor(target));
    return { folder, target, body: printedBody(target, folder, project.assets), code };
  });
  return stateOf(project, units, world, extensions);
}

/** For each target, the unit that it was: the one of its name, or else a renamed one. */
function earlierUnits(targets: Target[], units: Unit[]): (Unit | undefined)[] {
  const left = new Set(units);
  const take = (test: (old: Target) => boolean) => {
    const unit = [...left].find(({ target }) => test(target));
    if (unit) left.delete(unit);
    return unit;
  };
  const byName = targets.map(({ isStage, name }) =>
    take((old) => old.isStage === isStage && (isStage || old.name === name)),
  );
  return targets.map(
    (target, at) =>
      byName[at] ?? take((old) => old.costumes === target.costumes || (old.blocks === target.blocks && hasLayout(old))),
  );
}

export function updateProject(before: State, project: Project): State {
  const targets = stageFirst(project);
  const olds = earlierUnits(targets, before.units);
  const world = worldOf(project, before.manifest().editor, before.units[0]!.code.records(), before.extensions);
  const folders = foldersOf(
    targets,
    olds.map((old, at) => (old?.target.name === targets[at]!.name ? old.folder : undefined)),
  );
  const bodiesWith = (pinned: boolean) =>
    targets.map((target, at) => {
      const old = olds[at];
      const body = old
        ? updateBody(old, target, folders[at]!, project.assets, pinned && old.body.floats)
        : printBody(target, folders[at]!, project.assets);
      return { target, body };
    });
  const loose = bodiesWith(false);
  const bodies = layersOf(loose).every((layer, at) => layer === targets[at]!.layerOrder) ? loose : bodiesWith(true);
  const units = bodies.map(({ target, body }, at) => {
    const [old, folder] = [olds[at]?.code, folders[at]!];
    const isKept = old?.folder === folder && sameCode(old.target, target) && stillHolds(old, target, world());
    const code = isKept
      ? old
      : old
        ? patchCode(old, target, folder, world())
        : printCode(target, folder, targets[0]!, world, []);
    return { folder, target, body, code };
  });

  const state = stateOf(
    project,
    units,
    world,
    before.extensions,
    new Map([...before.files].filter(([path]) => passesThrough(path))),
    before.manifest().cameWith,
  );
  const was = manifestOf(
    before.project.json,
    before.units.map(({ folder }) => folder),
    before.manifest().editor,
    before.manifest().cameWith,
  );
  if (!isDeepStrictEqual(was, state.manifest())) return state;
  const files = new Map(state.files);
  if (before.files.has(MANIFEST)) files.set(MANIFEST, before.files.get(MANIFEST)!);
  else files.delete(MANIFEST);
  return { ...state, files, manifest: before.manifest };
}

const positionsIn = ({ scripts = [], comments = [] }: Layout) =>
  [...scripts, ...comments].map(({ hash, head, ...rest }) => rest);

function patchCode(old: Code, target: Target, folder: string, world: World): Code {
  const [records, was] = [old.records(), old.compiled()];
  const scope = scopeFor(target, world, records);
  const files = new Map(old.files);
  for (const [at, plan] of planPages(scope, records).entries()) {
    const page = was.pages[at];
    const text = page ? patchPage(page, was.scope, plan, scope) : printPage(plan, scope);
    const hasCrlf = page && textOf(files.get(plan.path)!).includes('\r\n');
    if (text !== (page?.text ?? ''))
      files.set(
        plan.path,
        lazy(() => bytesOf(hasCrlf ? text.replaceAll('\n', '\r\n') : text)),
      );
  }

  // A folder with no layout.json gets one only when something moves.
  const layoutPath = findPath(files, LAYOUT);
  const [oldLayout, layout] = [layoutOf(old.target, was.scope.stage), layoutOf(target, world.stage)];
  const isSame = layoutPath
    ? isDeepStrictEqual(oldLayout, layout)
    : isDeepStrictEqual(positionsIn(oldLayout), positionsIn(layout));
  if (!isSame) files.set(layoutPath ?? LAYOUT, layoutFile(target, world.stage));

  const { parsed, declared, compiled } = compileKnown(files, folder, scope, records);
  const { variables, lists } = declareData(parsed.declarations, old.saved(), target);
  const isSaved = folder === old.folder && variables === target.variables && lists === target.lists;
  const saved = isSaved ? old.saved : constant([...unclaimed(old.saved(), dataOf(old.target)), ...declared.unsaid]);
  if (!isSaved && (saved().length || findPath(files, VARIABLES)))
    files.set(findPath(files, VARIABLES) ?? VARIABLES, variablesFile(saved, folder));
  return compiledCode({ folder, files, target, saved }, compiled, declared);
}
