// A target's code as files: its pages, variables.json and layout.json.
import { isDeepStrictEqual } from 'node:util';
import type { Diagnostic } from '../../base/diagnostic.ts';
import { isKit } from '../../base/kit.ts';
import { lazy, type Lazy } from '../../base/lazy.ts';
import { encodingFault } from '../../base/utf8.ts';
import { MAIN_PAGE, planPages, recordOf, scopeFor, type PageRecord } from '../../pages/arrange.ts';
import { checkDeclarations, declareData, type Declared, type Saved } from '../../pages/compile/data.ts';
import { declarationsIn, type Declaration } from '../../pages/compile/declarations.ts';
import type { CompiledScript } from '../../pages/compile/emit/page.ts';
import { compile, type ModuleSources } from '../../pages/compile/index.ts';
import { Source } from '../../pages/compile/source.ts';
import { isNumberAsText, storedData, valueText } from '../../pages/print/declarations.ts';
import { printPage } from '../../pages/print/page.ts';
import type { Scope, World } from '../../pages/scope.ts';
import type { Target } from '../../project/model.ts';
import { dataOf, type Data } from '../../project/scripts/index.ts';
import { changedPage, findingsIn, withChanges, type ChangedPage, type WithChanges } from '../source/changed.ts';
import { isModule, travels, VALUES } from '../source/paths.ts';
import { jsonFile } from './json.ts';
import { errorsOfCallers, restartsKit, withoutKitLines } from './kit.ts';
import { LAYOUT, layoutOf, type Layout } from './layout.ts';
import { bytesOf, findPath, pagesIn, textOf, type Files } from './paths.ts';
import { VARIABLES, variablesFile } from './variables.ts';

export interface Compiled extends WithChanges {
  diagnostics: Diagnostic[];
}

/** In the order in which the target has them. */
export const scriptsIn = ({ pages, extras }: Compiled): CompiledScript[] => [
  ...extras.filter(restartsKit),
  ...pages.flatMap(({ items }) => items.filter((item) => item.kind === 'script')),
  ...extras.filter((it) => !restartsKit(it)),
];

export interface Code {
  folder: string;
  /** By path from the folder. */
  files: Files;
  /** What the pages say. While they have errors, it is what they last said. */
  target: Target;
  /** The names that the pages use, as they stood when the pages were last compiled or printed. */
  scope: Lazy<Scope>;
  compiled: Lazy<Compiled>;
  /** Empty for a target whose one page is as it would be printed anyway. */
  records: Lazy<readonly PageRecord[]>;
  /** What variables.json holds. */
  saved: Lazy<readonly Saved[]>;
  /** What it would hold if it were written now. Absent for pages that were printed. */
  unsaid?: readonly Saved[];
  /** Tells of saved values that are not those of its pages. */
  notes?: Diagnostic[];
  /** The pages, or the stage's declarations, have errors. */
  failed?: boolean;
  /** The pages use more than the plain core, so they are compiled together with all others that do. */
  isBeyondCore?: boolean;
  /** The pages were found in the target's comments, so its blocks need not be what they compile to. */
  cameWithBlocks?: boolean;
}

export const isCodeFile = (path: string): boolean =>
  travels(path) || [VARIABLES, LAYOUT, VALUES].includes(path.toLowerCase());

/** Pages that have been parsed, with what they declare. */
export interface Parsed {
  sources: Source[];
  declarations: Declaration[];
  /** The pages that hold scripts which were changed in an editor. */
  changed: ChangedPage[];
}

function sourceOf(file: Lazy<Uint8Array>, path: string): Source {
  const source = new Source(textOf(file), path);
  const fault = encodingFault(file());
  // Its syntax errors would only follow from that.
  if (fault)
    source.diagnostics.splice(0, Infinity, source.finding('error', { start: 0 }, 'encoding', `This page ${fault}`));
  return source;
}

export function parsePages(files: Files, folder: string): Parsed {
  const pages = pagesIn(files).map((path) => sourceOf(files.get(path)!, `${folder}/${path}`));
  const changed = pages.flatMap((page) => changedPage(page, files, folder) ?? []);
  const sources = pages.map((page) => changed.find(({ written }) => written === page)?.source ?? page);
  return { sources, declarations: sources.flatMap(declarationsIn), changed };
}

const modulesIn = (files: Files): ModuleSources =>
  new Map([...files].flatMap(([path, file]) => (isModule(path) ? [[path, () => sourceOf(file, path)] as const] : [])));

/** A finding in a function that several sprites use, or that is written out at each call, is made more than once. */
function findingsOf({ diagnostics }: Pick<Source, 'diagnostics'>): Diagnostic[] {
  const unique = new Map(diagnostics.map((it) => [`${it.file} ${it.line} ${it.column} ${it.message}`, it]));
  return [...unique.values()].sort((a, b) => a.line! - b.line! || a.column! - b.column!);
}

/** Compiles a page as if it were all of its target, and could name no variable of the stage. */
function compileApart(source: Source, home: Target, { editor, table, stage, sprites }: World) {
  const declared = declareData(declarationsIn(source), [], home);
  const target = { ...home, variables: declared.variables, lists: declared.lists };
  const own = target.isStage ? { stage: target, globals: declared.data } : { stage, globals: new Map() };
  return compile({ editor, table, sprites, ...own }, [{ sources: [source], declared, target }]).targets[0]!;
}

/** Compiles some of a project's targets together. `files` are searched for modules. */
export function compileParsed(
  given: { parsed: Parsed; declared: Declared; target: Target }[],
  world: World,
  files: Files = new Map(),
  unparsedNames?: Set<string>,
) {
  for (const { parsed, declared, target } of given)
    checkDeclarations(parsed.declarations, declared, target.isStage ? undefined : world.globals);
  const pages = given.map(({ parsed: { sources }, declared, target }) => ({ sources, declared, target }));
  const { targets, modules, kinds } = compile(world, pages, modulesIn(files), unparsedNames);
  const stage = { ...world.stage, ...targets.find(({ scope }) => scope.target.isStage)?.data };
  const compiled = targets.map((one, at): Compiled => {
    const made = { ...one, extras: one.extras.map(withoutKitLines) };
    const {
      parsed: { sources, changed },
      target,
    } = given[at]!;
    const setting = {
      target: { ...target, ...made.data },
      stage,
      compile: (it: Source) => compileApart(it, target, world),
    };
    const whole = changed.length ? withChanges(made, changed, setting) : made;
    const findings = sources.map((source) => {
      const page = changed.find((it) => it.source === source);
      return page ? { diagnostics: findingsIn(page) } : source;
    });
    return { ...whole, diagnostics: findings.flatMap(findingsOf) };
  });
  // The kit comes with the package, so it does not travel with a project.
  const own = modules.filter(({ file }) => !isKit(file));
  const inModules = [
    ...own.flatMap(findingsOf),
    ...errorsOfCallers([...pages.flatMap((it) => it.sources), ...modules]),
  ];
  return { compiled, kinds, imported: own.map(({ file }) => file!), inModules };
}

/** All that is known of a target's variables and lists, for pages that may leave any of it unsaid. */
export function savedOf(
  target: Target,
  data: ReadonlyMap<string, Data>,
  records: readonly PageRecord[],
  folder: string,
): Saved[] {
  const pages = new Map(
    records.flatMap(({ path, data: own }) => own.map(({ kind, id }) => [kind + id, path] as const)),
  );
  const identifiers = new Map([...data].map(([identifier, { kind, id }]) => [kind + id, identifier]));
  return dataOf(target).map((it) => {
    const [{ kind, id, name }, [, value, cloud]] = [it, storedData(target, it)];
    const page = `${folder}/${pages.get(kind + id) ?? records[0]?.path ?? MAIN_PAGE}`;
    return { kind, id, name, value, storedAs: value, cloud: !!cloud, identifier: identifiers.get(kind + id), page };
  });
}

/** Compiles pages that are known to say `scope.target`. Only lines and warnings are new. */
export function compileKnown(files: Files, folder: string, scope: Scope, records: readonly PageRecord[]) {
  const parsed = parsePages(files, folder);
  const declared = declareData(parsed.declarations, savedOf(scope.target, scope.data, records, folder), scope.target);
  return {
    parsed,
    declared,
    compiled: compileParsed([{ parsed, declared, target: scope.target }], scope).compiled[0]!,
  };
}

export const layoutFile = (target: Target, stage: Target): Lazy<Uint8Array> => jsonFile(() => layoutOf(target, stage));

const positionsIn = ({ scripts = [], comments = [] }: Layout) =>
  [...scripts, ...comments].map(({ hash, head, ...rest }) => rest);

type WithStage = [target: Target, stage: Target];

/** Brings layout.json up to date. A folder that has none gets one only when something moves. */
export function withLayout(files: Map<string, Lazy<Uint8Array>>, before: WithStage, after: WithStage): void {
  const [path, oldLayout, layout] = [findPath(files, LAYOUT), layoutOf(...before), layoutOf(...after)];
  const isSame = path
    ? isDeepStrictEqual(oldLayout, layout)
    : isDeepStrictEqual(positionsIn(oldLayout), positionsIn(layout));
  if (!isSame) files.set(path ?? LAYOUT, layoutFile(...after));
}

export const hasLayout = ({ blocks, comments }: Target): boolean => {
  for (const table of [blocks, comments]) for (const _ in table) return true;
  return false;
};

/** Nothing is printed until a file is read. */
export function printCode(
  target: Target,
  folder: string,
  stage: Target,
  world: Lazy<World>,
  records: readonly PageRecord[],
): Code {
  const scope = lazy(() => scopeFor(target, world(), records));
  const plans = lazy(() => planPages(scope(), records));
  const files = new Map<string, Lazy<Uint8Array>>();
  (records.length ? records : [{ path: MAIN_PAGE }]).forEach(({ path }, at) => {
    files.set(
      path,
      lazy(() => bytesOf(printPage(plans()[at]!, scope()))),
    );
  });
  const saved = lazy(() =>
    dataOf(target).map((data): Saved => {
      const [{ kind, name, id }, [, value]] = [data, storedData(target, data)];
      if (valueText(value, kind) === undefined) return { kind, name, id, value };
      return { kind, name, id, ...([value].flat().some(isNumberAsText) && { storedAs: value }) };
    }),
  );
  if (Object.keys({ ...target.variables, ...target.lists }).length) files.set(VARIABLES, variablesFile(saved, folder));
  if (hasLayout(target)) files.set(LAYOUT, layoutFile(target, stage));
  const compiled = lazy(() => compileKnown(files, folder, scope(), records).compiled);
  return { folder, files, target, scope, compiled, records: () => records, saved };
}

/** Unlike an arrow function at the place of use, it keeps nothing else alive. */
export const constant =
  <T>(value: T): Lazy<T> =>
  () =>
    value;

export function compiledCode(
  code: Pick<Code, 'folder' | 'files' | 'target' | 'saved' | 'failed'>,
  compiled: Compiled,
  declared: Declared,
): Code {
  const owners = new Map([...declared.owners].map(([identifier, { source }]) => [identifier, source.file]));
  const { pages, scope } = compiled;
  const records = lazy(() =>
    pages.map((page) =>
      recordOf(
        page,
        page.file.slice(code.folder.length + 1),
        scope,
        (identifier) => owners.get(identifier) === page.file,
        pages.length > 1,
      ),
    ),
  );
  return {
    ...code,
    unsaid: declared.unsaid,
    isBeyondCore: !compiled.isPlain,
    scope: constant(scope),
    compiled: constant(compiled),
    records,
  };
}
