// From files to the model, reusing whatever an earlier state made from the same files.
import { isDeepStrictEqual } from 'node:util';
import { isError, type Diagnostic } from '../../base/diagnostic.ts';
import { remembered, type Lazy } from '../../base/lazy.ts';
import { CATEGORIES } from '../../blocks/index.ts';
import { prefixOf } from '../../blocks/prefixes.ts';
import { declareData, type Declared, type Saved } from '../../pages/compile/data.ts';
import { flowsOf, readAlike } from '../../pages/kinds.ts';
import { dataIdsIn, type World } from '../../pages/scope.ts';
import type { Project, Target } from '../../project/model.ts';
import { dataOf, type Data } from '../../project/scripts/index.ts';
import { usageOf } from '../../project/scripts/usage.ts';
import { withSourceCarried } from '../source/carry.ts';
import { isModule, VALUES } from '../source/paths.ts';
import { keptNote, readValues, withValues } from '../source/values.ts';
import { readBody, type Body } from './body.ts';
import {
  compiledCode,
  compileParsed,
  constant,
  isCodeFile,
  parsePages,
  savedOf,
  scriptsIn,
  type Compiled,
  type Parsed,
} from './code.ts';
import { EXTENSIONS, readExtensions } from './extensions.ts';
import { stillHolds } from './facts.ts';
import { folderFaults } from './folder-faults.ts';
import { LAYOUT, readLayout, withCode } from './layout.ts';
import { readManifest, type Manifest } from './manifest.ts';
import { lostMonitors, monitorsFor, rebound } from './monitors.ts';
import {
  byName,
  decodeName,
  findPath,
  folded,
  folderOfPath,
  MANIFEST,
  OTHER_ASSETS,
  sameFiles,
  STAGE,
  type Files,
} from './paths.ts';
import { filesOfUnits, layersOf, type State, type Unit } from './state.ts';
import { readVariables, reportUnclaimed, unclaimed, VARIABLES, variablesFile } from './variables.ts';

type FileMap = Map<string, Lazy<Uint8Array>>;

/** A unit on its way. Its pages are parsed only if they, or something that they name, changed. */
interface Draft {
  folder: string;
  old?: Unit;
  target: Target;
  body: Body;
  codeFiles: FileMap;
  read?: { parsed: Parsed; declared: Declared; saved: Lazy<readonly Saved[]>; findings: Diagnostic[] };
}

export function groupByFolder(files: Files, manifest: Manifest): [folder: string, { code: FileMap; body: FileMap }][] {
  const groups = new Map([[STAGE, { code: new Map(), body: new Map() }]]);
  for (const [path, file] of files) {
    const folder = folderOfPath(path);
    if (!folder) continue;
    const own = path.slice(folder.length + 1);
    const group = groups.get(folder) ?? groups.set(folder, { code: new Map(), body: new Map() }).get(folder)!;
    group[isCodeFile(own) ? 'code' : 'body'].set(own, file);
  }
  const listed = new Map([STAGE, ...manifest.sprites].map((folder, at) => [folded(folder), at]));
  const rank = (folder: string) => listed.get(folded(folder)) ?? manifest.sprites.length + 1;
  return [...groups].sort(([a], [b]) => rank(a) - rank(b) || byName(a, b));
}

const fileAt = (files: Files | undefined, path: string) => files?.get(findPath(files, path) ?? path);

/** With `keepsValues`, what the pages leave unsaid stays as it was, and variables.json is brought up to date if it must be. */
function declare(draft: Draft, keepsValues: boolean): void {
  const { folder, codeFiles, target } = draft;
  const old = draft.old?.code;
  const findings: Diagnostic[] = [];
  const file = fileAt(codeFiles, VARIABLES);
  const isSameFile = old && !old.failed && file === fileAt(old.files, VARIABLES);
  let saved = isSameFile ? old.saved : constant(readVariables(file, folder, findings));
  const filed = saved();
  const parsed = parsePages(codeFiles, folder);
  let declared = declareData(parsed.declarations, saved(), target);
  if (keepsValues && old && file === fileAt(old.files, VARIABLES) && !findings.some(isError)) {
    const earlier = savedOf(
      old.isBeyondCore ? old.scope().target : old.target,
      old.scope().data,
      old.failed ? [] : old.records(),
      folder,
    );
    const names = new Set(earlier.map(({ kind, name }) => kind + name));
    const asFiled = declared;
    declared = declareData(
      parsed.declarations,
      [...earlier, ...saved().filter(({ kind, name }) => !names.has(kind + name))],
      { ...target, variables: asFiled.variables, lists: asFiled.lists },
    );
    const isWhole = !parsed.sources.some(({ diagnostics }) => diagnostics.length);
    if (isWhole && (declared.variables !== asFiled.variables || declared.lists !== asFiled.lists)) {
      saved = constant([...unclaimed(filed, dataOf(old.target)), ...declared.unsaid]);
      codeFiles.set(findPath(codeFiles, VARIABLES) ?? VARIABLES, variablesFile(saved, folder));
    }
  }
  reportUnclaimed(declared, filed, keepsValues ? old?.target : undefined);
  draft.read = { parsed, declared, saved, findings };
  draft.target = { ...target, variables: declared.variables, lists: declared.lists };
}

/** Caches key on object identity, so tables that say the same stay the same objects. */
function sharingData(target: Target, old: Target | undefined): Target {
  const shared = <Table>(now: Table, was: Table | undefined) => (isDeepStrictEqual(now, was) ? was! : now);
  return { ...target, variables: shared(target.variables, old?.variables), lists: shared(target.lists, old?.lists) };
}

/** With `isBlocked`, an error elsewhere has spoilt what was compiled. */
function unitOf(
  { folder, old, target, body, codeFiles: files, read }: Draft,
  compiled: Compiled,
  stage: Target,
  isBlocked: boolean,
): Unit {
  const { declared, saved, findings } = read!;
  const layoutFile = fileAt(files, LAYOUT);
  const isLaidOut = old && !old.code.failed && layoutFile === fileAt(old.code.files, LAYOUT);
  const layout = isLaidOut ? undefined : readLayout(layoutFile, folder, findings);
  const values = readValues(fileAt(files, VALUES), folder, findings);
  compiled.diagnostics.push(...findings);
  if (isBlocked || compiled.diagnostics.some(isError)) {
    const code = compiledCode(
      { folder, files, target: old?.code.target ?? target, saved, failed: true },
      compiled,
      declared,
    );
    const { variables, lists } = code.target;
    return {
      folder,
      target: { ...target, variables, lists },
      body,
      code: old ? { ...code, scope: old.code.scope } : code,
    };
  }
  const items = compiled.pages.flatMap((page) => page.items);
  const scripts = scriptsIn(compiled).map(({ script }) => script);
  const texts = items.flatMap((item) => (item.kind === 'comment' ? item.text : []));
  const { target: valued, kept } = withValues({ ...target, ...compiled.data }, values);
  const written = withCode(sharingData(valued, old?.target), stage, scripts, texts, layout);
  return {
    folder,
    target: written,
    body,
    code: {
      ...compiledCode({ folder, files, target: written, saved }, compiled, declared),
      notes: keptNote(folder, kept),
    },
  };
}

function worldOf([stage, ...sprites]: Draft[], editor: World['editor'], table: World['table']): World {
  const globals = stage!.read?.declared.data ?? stage!.old!.code.scope().data;
  return { editor, table, stage: stage!.target, sprites: sprites.map(({ target }) => target), globals };
}

/** Compiles the drafts that have changed, and those whose meaning changes with them. */
function compileDrafts(
  drafts: Draft[],
  files: Files,
  worldNow: () => World,
  previous: State | undefined,
  keepsValues: boolean,
) {
  const modulesOf = (all: Files = new Map()) => new Map([...all].filter(([path]) => isModule(path)));
  const first = worldNow();
  const wanted = new Set(drafts.filter(({ read, old, target }) => read ?? !stillHolds(old!.code, target, first)));
  const isSame =
    previous?.units.length === drafts.length && !wanted.size && sameFiles(modulesOf(files), modulesOf(previous.files));
  if (isSame)
    return {
      units: new Map<Draft, Unit>(),
      kinds: previous.kinds,
      imported: previous.imported,
      inModules: previous.inModules,
    };
  for (const draft of drafts) if (draft.old?.code.isBeyondCore) wanted.add(draft).add(drafts[0]!);
  // A call follows its global custom block, whose page may be among those that changed.
  for (const draft of drafts) if (usageOf(draft.target).hasGlobalBlocks) wanted.add(draft);

  for (let isAgain = false; ; isAgain = true) {
    const given = drafts.filter((it) => wanted.has(it));
    for (const draft of given) if (isAgain || !draft.read) declare(draft, keepsValues);
    const world = worldNow();
    const unparsedNames = new Set(drafts[0]!.read?.parsed.sources.flatMap((source) => [...source.unparsedNames]));
    const { compiled, kinds, imported, inModules } = compileParsed(
      given.map(({ read, target }) => ({ ...read!, target })),
      world,
      files,
      unparsedNames,
    );
    const isBeyondCore = compiled.some(({ isPlain }) => !isPlain);
    const changes = (key: string) =>
      /\/(variable|list)\//.test(key) && !readAlike(previous!.kinds().get(key), kinds.get(key));
    for (const draft of drafts) {
      if (wanted.has(draft)) continue;
      if ((isBeyondCore && draft === drafts[0]) || [...flowsOf(draft.target, world).keys].some(changes))
        wanted.add(draft);
    }
    if (wanted.size > given.length) continue;
    const hasErrors = [...inModules, ...compiled.flatMap(({ diagnostics }) => diagnostics)].some(isError);
    const isBlocked = ({ isPlain, scope }: Compiled) =>
      unparsedNames.size > 0 || (hasErrors && (!isPlain || (isBeyondCore && scope.target.isStage)));
    const stage =
      given[0] === drafts[0]
        ? sharingData({ ...world.stage, ...compiled[0]!.data }, drafts[0]!.old?.target)
        : world.stage;
    const units = new Map(
      given.map((draft, at) => [draft, unitOf(draft, compiled[at]!, stage, isBlocked(compiled[at]!))]),
    );
    return { units, kinds: constant(kinds), imported, inModules };
  }
}

/** The variables and lists that the stage declares. No script is compiled for it. */
export const globalsIn = remembered((files: Files): Data[] => {
  const own: Files = new Map(
    [...files].flatMap(([path, file]) => (folderOfPath(path) === STAGE ? [[path.slice(STAGE.length + 1), file]] : [])),
  );
  const saved = readVariables(fileAt(own, VARIABLES), STAGE, []);
  return [...declareData(parsePages(own, STAGE).declarations, saved, readBody(new Map(), STAGE).target).data.values()];
});

/** With `rebuilds`, source is compiled even if it has not changed, since the blocks of `previous` need not be its own. */
export function compileFiles(files: Files, previous: State | undefined, keepsValues: boolean, rebuilds = false): State {
  const isSameManifest = previous && files.get(MANIFEST) === previous.files.get(MANIFEST);
  const manifest = isSameManifest ? previous.manifest() : readManifest(files.get(MANIFEST));
  const extensions = readExtensions(files.get(EXTENSIONS));
  const olds = new Map(previous?.units.map((unit) => [unit.folder, unit]));
  const drafts = groupByFolder(files, manifest).map(([folder, group]): Draft => {
    const old = olds.get(folder);
    const { target, body } = old && sameFiles(old.body.files, group.body) ? old : readBody(group.body, folder, old);
    const draft = { folder, old, target, body, codeFiles: group.code };
    if (!old || old.code.failed || (rebuilds && old.code.isBeyondCore) || !sameFiles(old.code.files, group.code))
      declare(draft, keepsValues);
    return draft;
  });
  layersOf(drafts).forEach((layerOrder, at) => {
    const draft = drafts[at]!;
    if (layerOrder !== draft.target.layerOrder) draft.target = { ...draft.target, layerOrder };
  });

  const dataIds = dataIdsIn(previous?.units.flatMap(({ target, code }) => (code.isBeyondCore ? target : [])) ?? []);
  const worldNow = () => ({ ...worldOf(drafts, manifest.editor, extensions.table), dataIds });
  const { units: compiled, kinds, imported, inModules } = compileDrafts(drafts, files, worldNow, previous, keepsValues);
  const bare = drafts.map((draft): Unit => {
    const { folder, old, target, body } = draft;
    return compiled.get(draft) ?? { folder, target, body, code: old!.code };
  });
  const hasNoFolder = (keepsValues || rebuilds) && previous?.hasNoFolder;
  const units = withSourceCarried(bare, { files, imported, hasNoFolder }, manifest.editor);

  const diagnostics = [
    ...manifest.diagnostics,
    ...extensions.diagnostics,
    ...folderFaults(files, units, manifest),
    ...inModules,
  ];
  const project = assemble(units, manifest, files, isSameManifest ? previous : undefined, olds, diagnostics);
  return {
    files: keepsValues ? new Map([...files, ...filesOfUnits(units)]) : files,
    units,
    manifest: constant(manifest),
    extensions,
    project,
    diagnostics,
    kinds,
    imported,
    inModules,
    hasNoFolder,
    notes: units.flatMap(({ code }) => code.notes ?? []),
  };
}

const MADE_MESSAGE = /^memory (tidy|mark|sweep|check)$/;

const idsIn = ({ variables, lists }: Target) => [...Object.keys(variables), ...Object.keys(lists)];

/** The stage without those messages of the compiler's that nothing uses now. */
function withoutStaleMessages(stage: Target, units: Unit[]): Target {
  const isStale = (id: string, name: string) =>
    MADE_MESSAGE.test(name) &&
    !units.some(({ target }) => usageOf(target).messages.has(id) || usageOf(target).names.has(name));
  const all = Object.entries(stage.broadcasts);
  const left = all.filter((entry) => !isStale(...entry));
  return left.length === all.length ? stage : { ...stage, broadcasts: Object.fromEntries(left) };
}

/** `previous` is given if gandi.json has not changed since it. */
function assemble(
  units: Unit[],
  manifest: Manifest,
  files: Files,
  previous: State | undefined,
  olds: Map<string, Unit>,
  findings: Diagnostic[],
): Project {
  const changed = units.filter(({ folder, target }) => target.blocks !== olds.get(folder)?.target.blocks);
  const stage = units[0]!;
  const messages = changed.flatMap(({ target }) => [...usageOf(target).messages]);
  const known = new Set(Object.entries(stage.target.broadcasts).flat());
  const added = messages.filter(([id, name]) => !known.has(id) && !known.has(name));
  if (added.length)
    stage.target = { ...stage.target, broadcasts: { ...stage.target.broadcasts, ...Object.fromEntries(added) } };
  const isCompiled = [...units, ...olds.values()].some(({ code }) => code.isBeyondCore);
  if (isCompiled) stage.target = withoutStaleMessages(stage.target, units);
  const targets = units.map(({ target }) => target);

  const { rest } = manifest;
  const prefixes = new Set(changed.flatMap(({ target }) => [...usageOf(target).opcodes].map(prefixOf)));
  const isUsed = (id: string) =>
    targets.some((target) => [...usageOf(target).opcodes].some((opcode) => prefixOf(opcode) === id));
  const builtIn = CATEGORIES.filter(
    ({ id, extension }) =>
      extension && (prefixes.has(id) || ((!previous || previous.project.json.extensions.includes(id)) && isUsed(id))),
  );
  const extensions = [...new Set([...rest.extensions, ...builtIn.map(({ id }) => id)])];

  const listed = rest.monitors.map((monitor) => rebound(monitor, targets));
  const gone = new Set([...olds.values()].flatMap(({ target }) => idsIn(target)));
  for (const { code } of units) for (const { id } of code.saved()) if (id !== undefined) gone.add(id);
  const watched = new Set(previous?.project.json.monitors.map(({ id }) => id));
  if (previous) for (const { id } of listed) if (!watched.has(id)) gone.add(id);
  // The compiler's own variables come and go with each build.
  for (const { id, opcode, visible } of isCompiled ? listed : [])
    if (opcode?.startsWith('data_') && !visible) gone.add(id);
  for (const id of [undefined, ...targets.flatMap(idsIn)]) gone.delete(id!);
  const monitors = monitorsFor(targets, listed, manifest.unwatched, gone, findings);
  if (!units.some(({ code }) => code.failed)) findings.push(...lostMonitors(listed, gone));

  const assets = new Map(units.flatMap(({ body }) => [...body.assets]));
  for (const [path, file] of files)
    if (path.startsWith(OTHER_ASSETS)) assets.set(decodeName(path.slice(OTHER_ASSETS.length)), file);
  return { json: { targets, ...rest, monitors, extensions }, assets };
}
