// What a build made, kept beside its source. It tells a person's changes from those of a newer compiler.
import { remembered } from '../../base/lazy.ts';
import type { Editor } from '../../blocks/index.ts';
import type { Saved } from '../../pages/compile/data.ts';
import type { Use } from '../../pages/compile/emit/storage.ts';
import type { Target } from '../../project/model.ts';
import { mapBlocks, type DataKind, type Script } from '../../project/scripts/index.ts';
import { headOf, scriptKey } from '../../project/scripts/key.ts';
import { shortHash, type Likeness } from '../../project/scripts/match.ts';
import { sourceIn } from '../../project/source-comments.ts';
import { anything, boolean, is, listOf, oneOf, record, text } from '../files/json.ts';
import { isModule, isSafePath, travels } from './paths.ts';

export const RECORD = 'build.json';
export const VERSION = 1;

export interface RecordedData extends Use {
  kind: DataKind;
  id: string;
  name: string;
  /** For one that a page declares: what variables.json would say, apart from its value. */
  saved?: Pick<Saved, 'page' | 'identifier' | 'cloud'> & { hasValue?: boolean };
}

export interface BuildRecord {
  version: number;
  editor: Editor;
  /** A hash of the target's own files, and on the stage of the modules. */
  source: string;
  scripts: Likeness[];
  data: RecordedData[];
  /** For a sprite: the stage's variables and lists that it uses. */
  globals?: RecordedData[];
  costumes: string[];
  sounds: string[];
  /** On the stage. */
  sprites?: string[];
}

const DATA = record(
  {
    kind: oneOf('variable', 'list'),
    id: text,
    name: text,
    identifier: text,
    file: text,
    saved: record({ page: text, identifier: text, cloud: boolean, hasValue: boolean }),
  },
  ['kind', 'id', 'name'],
  anything,
);
const CHECK = record(
  {
    version: is(String(VERSION), (value) => value === VERSION),
    editor: oneOf('scratch', 'turbowarp', 'gandi'),
    scripts: listOf(record({ hash: text, head: text }, ['hash'])),
    data: listOf(DATA),
    globals: listOf(DATA),
    costumes: listOf(text),
    sounds: listOf(text),
    sprites: listOf(text),
  },
  ['version', 'editor', 'scripts', 'data', 'costumes', 'sounds'],
  anything,
);

/** With `rename`, as it was before some things got new names. Comments do not count, since editors drop some. */
export function markOf(script: Script, rename?: ReadonlyMap<string, string>): Likeness {
  const bare = mapBlocks(script, (block) => {
    const renamed = rename?.size && Object.entries(block.fields).filter(([, { value }]) => rename.has(value));
    if (!block.comment && !(renamed && renamed.length)) return block;
    const fields = Object.fromEntries(
      (renamed || []).map(([name, { value }]) => [name, { value: rename!.get(value)! }]),
    );
    return { ...block, fields: { ...block.fields, ...fields }, comment: undefined };
  });
  return { hash: shortHash(scriptKey(bare, () => undefined)), head: shortHash(headOf(bare), 4) };
}

export const likeness = remembered((script: Script) => markOf(script));

export const isSame = (a: Script, b: Script): boolean => likeness(a).hash === likeness(b).hash;

export const hashOfSource = (files: ReadonlyMap<string, string>): string =>
  shortHash(JSON.stringify([...files].sort(([a], [b]) => (a < b ? -1 : 1))), 12);

/** What a target's comments hold. */
export interface Carried {
  /** By path from its folder. A module's path is from the project, and starts with a slash. */
  files: Map<string, string>;
  /** Absent if it was deleted or cannot be read. */
  record?: BuildRecord;
  /** The files are those that the record was made for. */
  isIntact: boolean;
}

function readRecord(said: string | undefined): BuildRecord | undefined {
  try {
    const content: unknown = JSON.parse(said ?? '');
    return CHECK(content, '').length ? undefined : (content as BuildRecord);
  } catch {
    return undefined;
  }
}

export const isModuleEntry = (path: string): boolean => path.startsWith('/');

export function carriedBy(target: Target): Carried | undefined {
  const all = sourceIn(target);
  if (!all.size) return undefined;
  const fits = (path: string) =>
    isModuleEntry(path) ? isModule(path.slice(1)) && isSafePath(path.slice(1)) : travels(path) && isSafePath(path);
  const files = new Map([...all].filter(([path]) => fits(path)));
  const built = readRecord(all.get(RECORD));
  const own = target.isStage ? files : new Map([...files].filter(([path]) => !isModuleEntry(path)));
  return { files, record: built, isIntact: built?.source === hashOfSource(own) };
}
