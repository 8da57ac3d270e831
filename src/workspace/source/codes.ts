// Source as a state holds it: the files of each target that has some, and the modules.
import { isDeepStrictEqual } from 'node:util';
import type { Diagnostic } from '../../base/diagnostic.ts';
import { lazy, type Lazy } from '../../base/lazy.ts';
import type { Kinds } from '../../pages/kinds.ts';
import type { Target } from '../../project/model.ts';
import { namesOf } from '../../project/edits/names.ts';
import { dataOf, scriptsOf } from '../../project/scripts/index.ts';
import { compiledCode, constant, hasLayout, layoutFile, withLayout, type Code } from '../files/code.ts';
import { LAYOUT } from '../files/layout.ts';
import { bytesOf, findPath, textOf, type Files } from '../files/paths.ts';
import type { State } from '../files/state.ts';
import { unclaimed, VARIABLES, variablesFile } from '../files/variables.ts';
import { carriedText, carriersAmong, modulesCarriedBy } from './carry.ts';
import type { Placed } from './members.ts';
import { isModule, isReplaced, travels, VALUES } from './paths.ts';
import { likeness } from './record.ts';
import type { Recovered } from './recover.ts';
import type { Texts } from './text.ts';
import { keptNote, valuesFile } from './values.ts';

type FileMap = Map<string, Lazy<Uint8Array>>;

export interface Sources {
  /** By folder. Every other target is printed. */
  codes: Map<string, Code>;
  /** By path from the project: the modules, and replaced source. */
  others: Files;
  imported: string[];
  kinds?: Lazy<Kinds>;
  inModules: Diagnostic[];
  notes: Diagnostic[];
}

export const NO_SOURCES: Sources = { codes: new Map(), others: new Map(), imported: [], inModules: [], notes: [] };

/** A file that says the same stays as it is, and one that changes keeps its kind of line ending. */
function fileOf(text: string, old: Lazy<Uint8Array> | undefined): Lazy<Uint8Array> {
  if (old && carriedText(old) === text) return old;
  return lazy(() => bytesOf(old && textOf(old).includes('\r\n') ? text.replaceAll('\n', '\r\n') : text));
}

export const textsOf = (files: Files, isWanted: (path: string) => boolean): Texts =>
  new Map([...files].flatMap(([path, file]) => (isWanted(path) ? [[path, carriedText(file)] as const] : [])));

/** The code with the variables.json and layout.json that any reader of its project would get. */
function withFreshFiles(code: Code, stage: Target): Code {
  const [files, saved] = [
    new Map([...code.files].filter(([path]) => travels(path) || path === VALUES)),
    constant(code.unsaid!),
  ];
  if (saved().length) files.set(VARIABLES, variablesFile(saved, code.folder));
  if (hasLayout(code.target)) files.set(LAYOUT, layoutFile(code.target, stage));
  return { ...code, files, saved };
}

/** The code with those of `old`, as far as they still hold. */
function withOldFiles(code: Code, old: Code, oldStage: Target, stage: Target): Code {
  const files: FileMap = new Map([
    ...[...old.files].filter(([path]) => !travels(path) && path !== VALUES),
    ...code.files,
  ]);
  withLayout(files, [old.target, oldStage], [code.target, stage]);
  if (old.folder === code.folder && isDeepStrictEqual(old.unsaid, code.unsaid))
    return { ...code, files, saved: old.saved };
  const saved = constant([...unclaimed(old.saved(), dataOf(old.target)), ...code.unsaid!]);
  const path = findPath(files, VARIABLES);
  if (saved().length || path) files.set(path ?? VARIABLES, variablesFile(saved, code.folder));
  return { ...code, files, saved };
}

/** `before` gives the state that an edit started from, and each target's code in it. */
export function sourcesOf(
  { texts, build, values, notes }: Recovered,
  placed: readonly Placed[],
  before?: { state: State; codes: readonly (Code | undefined)[] },
): Sources {
  const stage = placed[0]!.target;
  const codes = (build?.targets ?? []).map(({ member: { folder }, declared, compiled }, at) => {
    const place = placed.findIndex((it) => it.folder === folder);
    const [{ target }, old, files] = [placed[place]!, before?.codes[place], new Map() as FileMap];
    for (const [path, text] of texts) {
      const own = path.slice(folder.length + 1);
      if (path.startsWith(`${folder}/`)) files.set(own, fileOf(text, old?.files.get(own)));
    }
    if (values[at]!.length) files.set(VALUES, valuesFile(values[at]!));
    const code = {
      ...compiledCode({ folder, files, target, saved: constant([]) }, compiled, declared),
      notes: keptNote(folder, values[at]!),
      // Its blocks need not be those of this build, so the next one must include it.
      isBeyondCore: true,
      cameWithBlocks: true,
    };
    return old ? withOldFiles(code, old, before!.state.units[0]!.target, stage) : withFreshFiles(code, stage);
  });
  const others = [...texts].filter(([path]) => isModule(path) || /\.txt$/.test(path));
  return {
    codes: new Map(codes.map((code) => [code.folder, code])),
    others: new Map(others.map(([path, text]) => [path, fileOf(text, before?.state.files.get(path))])),
    imported: build?.imported ?? [],
    kinds: build && constant(build.kinds),
    inModules: build?.inModules ?? [],
    notes: [...notes, ...codes.flatMap((code) => code.notes ?? [])],
  };
}

/** All that source is compared with, in a form that no editor changes by loading and saving. */
const gistOf = (target: Target) => [
  target.name,
  scriptsOf(target).map(likeness),
  Object.values(target.comments)
    .map(({ text }) => String(text))
    .sort(),
  [target.variables, target.lists].map((table) => Object.entries(table).map((entry) => entry.flat(2).map(String))),
  [target.costumes, target.sounds].map(namesOf),
];

/** What reading these targets would give, with no need to compile, if they are those of the state. */
export function sourcesKeptBy(state: State, placed: readonly Placed[]): Sources | undefined {
  const { units, files, imported, kinds, inModules, notes } = state;
  const isSame = ({ folder, target }: Placed, at: number) =>
    folder === units[at]!.folder &&
    (target === units[at]!.target || isDeepStrictEqual(gistOf(target), gistOf(units[at]!.target)));
  if (placed.length !== units.length || !placed.every(isSame)) return undefined;
  const carriers = carriersAmong(units);
  const withLf = (path: string, file: Lazy<Uint8Array>) =>
    [
      path,
      travels(path) && (file().includes(13) || file()[0] === 0xef) ? constant(bytesOf(carriedText(file))) : file,
    ] as const;
  const codes = [...carriers].map((unit) => {
    const [{ code }, { target }] = [unit, placed[units.indexOf(unit)]!];
    const own = new Map([...code.files].map((entry) => withLf(...entry)));
    return withFreshFiles({ ...code, target, files: own }, placed[0]!.target);
  });
  const replaced = units.flatMap(({ folder, code }) =>
    [...code.files.keys()].filter(isReplaced).map((it) => `${folder}/${it}`),
  );
  return {
    codes: new Map(codes.map((code) => [code.folder, code])),
    others: new Map([...modulesCarriedBy(state), ...replaced].map((path) => withLf(path, files.get(path)!))),
    imported,
    kinds: carriers.size ? kinds : undefined,
    inModules,
    notes,
  };
}
