// From the model to files: afresh, or by changing as little as possible of the files that there are.
import { isDeepStrictEqual } from 'node:util';
import { lazy, type Lazy } from '../../base/lazy.ts';
import type { Editor } from '../../blocks/index.ts';
import { nameData, planPages, scopeFor, type PageRecord } from '../../pages/arrange.ts';
import { declareData } from '../../pages/compile/data.ts';
import { kindsAssumed, kindsInBlocks, kindsWithText, type Kinds } from '../../pages/kinds.ts';
import { patchPage, printPage } from '../../pages/print/page.ts';
import type { World } from '../../pages/scope.ts';
import { spritesOf, stageOf, type Project, type Target } from '../../project/model.ts';
import { editorOf, usualEditorOf } from '../../project/scripts/editor.ts';
import { dataOf } from '../../project/scripts/index.ts';
import { hasSource } from '../../project/source-comments.ts';
import { carriersAmong, withSourceCarried } from '../source/carry.ts';
import { NO_SOURCES, sourcesKeptBy, sourcesOf, textsOf, type Sources } from '../source/codes.ts';
import { isModule } from '../source/paths.ts';
import { carriedBy } from '../source/record.ts';
import { recover } from '../source/recover.ts';
import { printBody, printedBody, updateBody } from './body.ts';
import { compiledCode, compileKnown, constant, hasLayout, printCode, withLayout, type Code } from './code.ts';
import { EXTENSIONS, type Extensions } from './extensions.ts';
import { holdsSameKinds, sameCode, stillHolds } from './facts.ts';
import { compileFiles } from './from-files.ts';
import { manifestFile, manifestOf } from './manifest.ts';
import {
  bytesOf,
  encodeName,
  findPath,
  folded,
  freePath,
  isPage,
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

export function editorFor({ json }: Project, wished: Editor | undefined): Editor {
  const needed = editorOf(json);
  return needed === 'scratch' ? (wished ?? usualEditorOf(json)) : needed;
}

/** `stageCode` is given where the stage has source, which then names its variables. */
function worldOf(
  project: Project,
  wished: Editor | undefined,
  stageRecords: Lazy<readonly PageRecord[]>,
  { table }: Extensions,
  stageCode?: Code,
  inSource?: Lazy<Kinds>,
): Lazy<World> {
  return lazy(() => {
    const stage = stageOf(project);
    const globals = stageCode?.scope().data ?? nameData(stage, stageRecords());
    const world = { editor: editorFor(project, wished), table, stage, sprites: spritesOf(project), globals };
    return { ...world, kinds: inSource && lazy(() => kindsWithText(inSource(), world)) };
  });
}

/** Printed code, with the source that its blocks have replaced. */
function withReplaced(code: Code, { others }: Sources): Code {
  const own = [...others].flatMap(([path, file]) =>
    path.startsWith(`${code.folder}/`) ? [[path.slice(code.folder.length + 1), file] as const] : [],
  );
  return own.every(([path, file]) => code.files.get(path) === file)
    ? code
    : { ...code, files: new Map([...code.files, ...own]) };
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
  { others, imported, kinds, inModules, notes }: Sources,
  passing: Files = new Map(),
  cameWith: string[] = [],
): State {
  const folders = units.map(({ folder }) => folder);
  const manifest = lazy(() => manifestOf(project.json, folders, world().editor, cameWith));
  const files = new Map([[MANIFEST, manifestFile(manifest)], ...filesOfUnits(units), ...passing]);
  for (const [path, file] of others) if (isModule(path)) files.set(path, file);
  if (extensions.file) files.set(EXTENSIONS, extensions.file);
  const used = new Set(units.flatMap(({ body }) => [...body.assets.keys()]));
  for (const [name, file] of project.assets) if (!used.has(name)) files.set(OTHER_ASSETS + encodeName(name), file);
  return {
    files,
    units,
    manifest,
    extensions,
    project,
    diagnostics: inModules,
    inModules,
    imported,
    notes,
    kinds: kinds ?? lazy(() => kindsInBlocks(world())),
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
  const holds = isFit && kept.code.target.frames === target.frames && stillHolds(kept.code, target, world());
  if (holds && holdsSameKinds(target, kindsAssumed(kept.code.scope()), world())) return kept.code;
  const code = printCode(target, folder, stage, world, records);
  printed.set(target.blocks, { code, records });
  return code;
}

/** `built` is a state that the project may have come from. */
export function printProject(
  project: Project,
  editor: Editor | undefined,
  recordsFor: (target: Target) => readonly PageRecord[],
  extensions: Extensions,
  built?: State,
): State {
  const targets = stageFirst(project);
  const folders = foldersOf(targets);
  const placed = targets.map((target, at) => ({ folder: folders[at]!, target }));
  const carriers = targets.filter(hasSource);
  const wished = carriers.map(carriedBy).find((it) => it?.record)?.record!.editor ?? editor;
  const read = () =>
    sourcesOf(recover(project, placed, { editor: editorFor(project, wished), table: extensions.table }), placed);
  const sources = carriers.length ? ((built && sourcesKeptBy(built, placed)) ?? read()) : NO_SOURCES;
  const world = worldOf(
    project,
    wished,
    () => recordsFor(targets[0]!),
    extensions,
    sources.codes.get(STAGE),
    sources.kinds,
  );
  const units = placed.map(({ folder, target }) => {
    const code =
      sources.codes.get(folder) ??
      withReplaced(printedCode(target, folder, targets[0]!, world, recordsFor(target)), sources);
    return { folder, target, body: printedBody(target, folder, project.assets), code };
  });
  return { ...stateOf(project, units, world, extensions, sources), hasNoFolder: true };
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

/** `givesBlocks` says that the edit gave scripts as blocks, which then have no other source. */
export function updateProject(before: State, project: Project, givesBlocks?: boolean): State {
  const state = withEdit(before, project, givesBlocks);
  if (!project.json.targets.some(hasSource)) return state;
  const isCodeKept =
    state.units.length === before.units.length && state.units.every(({ code }, at) => code === before.units[at]!.code);
  if (!isCodeKept) return compileFiles(state.files, state, false, true);
  // The record of the build lists costumes and sounds.
  const units = withSourceCarried(state.units, state, state.manifest().editor);
  return {
    ...state,
    units,
    project: { ...project, json: { ...project.json, targets: units.map(({ target }) => target) } },
  };
}

function withEdit(before: State, project: Project, givesBlocks?: boolean): State {
  const targets = stageFirst(project);
  const olds = earlierUnits(targets, before.units);
  const [{ editor }, { code: oldStage }] = [before.manifest(), before.units[0]!];
  const worldWith = (stageCode?: Code, kinds?: Lazy<Kinds>) =>
    worldOf(project, editor, oldStage.records, before.extensions, stageCode, kinds);
  const folders = foldersOf(
    targets,
    olds.map((old, at) => (old?.target.name === targets[at]!.name ? old.folder : undefined)),
  );
  const holds = (old: Code | undefined, at: number, world: Lazy<World>) =>
    old?.folder === folders[at] && sameCode(old!.target, targets[at]!) && stillHolds(old!, targets[at]!, world());
  const sourcesNow = (): Sources => {
    if (!targets.some(hasSource)) return NO_SOURCES;
    const [carriers, world] = [carriersAmong(before.units), worldWith(oldStage)];
    if (olds.length === before.units.length && olds.every((old, at) => holds(old?.code, at, world)))
      return { ...before, others: new Map(), codes: new Map([...carriers].map(({ folder, code }) => [folder, code])) };
    const placed = targets.map((target, at) => ({ folder: folders[at]!, target }));
    const stagePages = textsOf(
      before.files,
      (path) => path.startsWith(`${STAGE}/`) && isPage(path) && !path.startsWith(OTHER_ASSETS),
    );
    const edit = { olds: olds.map((old) => old?.target), stagePages, givesBlocks };
    const recovered = recover(
      project,
      placed,
      { editor: editorFor(project, editor), table: before.extensions.table },
      edit,
    );
    return sourcesOf(recovered, placed, { state: before, codes: olds.map((old) => old?.code) });
  };
  const sources = sourcesNow();
  const world = worldWith(sources.codes.get(STAGE), sources.kinds);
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
  const oldKinds = lazy(() =>
    kindsWithText(before.kinds(), { stage: stageOf(before.project), sprites: spritesOf(before.project) }),
  );
  const units = bodies.map(({ target, body }, at) => {
    const [old, folder] = [olds[at]?.code, folders[at]!];
    // A merge may have put other scripts in place of source.
    const fromBlocks = () =>
      !old || old.isBeyondCore
        ? printCode(target, folder, targets[0]!, world, [])
        : holds(old, at, world) && holdsSameKinds(target, oldKinds(), world())
          ? old
          : patchCode(old, target, folder, world(), oldKinds);
    return { folder, target, body, code: sources.codes.get(folder) ?? withReplaced(fromBlocks(), sources) };
  });

  const passing = new Map([...before.files].filter(([path]) => passesThrough(path)));
  const made = stateOf(project, units, world, before.extensions, sources, passing, before.manifest().cameWith);
  const state = { ...made, hasNoFolder: before.hasNoFolder };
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

function patchCode(old: Code, target: Target, folder: string, world: World, kinds: Lazy<Kinds>): Code {
  const [records, was] = [old.records(), old.compiled()];
  const scope = scopeFor(target, world, records);
  const files = new Map(old.files);
  for (const [at, plan] of planPages(scope, records).entries()) {
    const page = was.pages[at];
    const text = page ? patchPage(page, { ...was.scope, kinds }, plan, scope) : printPage(plan, scope);
    const hasCrlf = page && textOf(files.get(plan.path)!).includes('\r\n');
    if (text !== (page?.text ?? ''))
      files.set(
        plan.path,
        lazy(() => bytesOf(hasCrlf ? text.replaceAll('\n', '\r\n') : text)),
      );
  }

  withLayout(files, [old.target, was.scope.stage], [target, world.stage]);

  const { parsed, declared, compiled } = compileKnown(files, folder, scope, records);
  const { variables, lists } = declareData(parsed.declarations, old.saved(), target);
  const isSaved = folder === old.folder && variables === target.variables && lists === target.lists;
  const saved = isSaved ? old.saved : constant([...unclaimed(old.saved(), dataOf(old.target)), ...declared.unsaid]);
  if (!isSaved && (saved().length || findPath(files, VARIABLES)))
    files.set(findPath(files, VARIABLES) ?? VARIABLES, variablesFile(saved, folder));
  return compiledCode({ folder, files, target, saved }, compiled, declared);
}
