import type { Diagnostic } from '../../src/base/diagnostic.ts';
import type { BlockJson, Project, Target } from '../../src/project/model.ts';
import { Snapshot, type Files } from '../../src/workspace/files/snapshot.ts';

export const svg = (width = 40, height = 20) =>
  `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}"/>`;

type Texts = Record<string, string | Uint8Array>;

export const filesOf = (texts: Texts): Files =>
  new Map(Object.entries(texts).map(([path, text]) => [path, () => Buffer.from(text)]));

export const folderOf = (texts: Texts): Snapshot => Snapshot.ofFiles(filesOf(texts));

export const edit = (snapshot: Snapshot, texts: Record<string, string | null>): Snapshot =>
  snapshot.withFiles(
    new Map(Object.entries(texts).map(([path, text]) => [path, text === null ? null : Buffer.from(text)])),
  );

export const read = (snapshot: Snapshot, path: string): string => Buffer.from(snapshot.files.get(path)!()).toString();

/** The same files as a new process would see them. */
export const reopened = (snapshot: Snapshot): Snapshot => Snapshot.ofFiles(new Map(snapshot.files));

export const printed = (snapshot: Snapshot): Snapshot => Snapshot.ofProject(snapshot.project);

export const targetNamed = ({ project }: Snapshot, name: string): Target =>
  project.json.targets.find((target) => target.name === name)!;

export const changedFiles = (before: Snapshot, after: Snapshot): string[] =>
  [...new Set([...before.files.keys(), ...after.files.keys()])]
    .filter((path) => before.files.get(path) !== after.files.get(path))
    .sort();

export const CAT = 'sprites/Cat/main.js';

/** A project with the sprites Cat and Dog, the globals x, y and items, and this page for Cat. */
export const withCatPage = (page: string, more: Texts = {}): Snapshot =>
  folderOf({
    'stage/main.js': 'let x = 0;\nlet y = 0;\nlet items = [];\n',
    [CAT]: page,
    'sprites/Cat/costumes/walk.svg': svg(),
    'sprites/Dog/main.js': 'let bones = 3;',
    ...more,
  });

export const errorsOf = (snapshot: Snapshot): Diagnostic[] =>
  snapshot.diagnostics.filter(({ severity }) => severity === 'error');

export const blocksOf = (target: Target, opcode: string): BlockJson[] =>
  Object.values(target.blocks).filter((block): block is BlockJson => !Array.isArray(block) && block.opcode === opcode);

export function bareTarget(name: string, parts: Partial<Target> = {}): Target {
  const empty = { variables: {}, lists: {}, broadcasts: {}, blocks: {}, comments: {}, costumes: [], sounds: [] };
  return { isStage: name === 'Stage', name, ...empty, ...parts };
}

/** A project as another editor might have stored it, with the one sprite Cat. */
export function storedProject(cat: Partial<Target>, stage: Partial<Target> = {}): Project {
  return {
    json: { targets: [bareTarget('Stage', stage), bareTarget('Cat', cat)], monitors: [], extensions: [] },
    assets: new Map(),
  };
}

/** A flag script that starts with the block `a`, which is among these. */
export const underFlag = (blocks: Target['blocks']): Target['blocks'] => ({
  hat: { opcode: 'event_whenflagclicked', next: 'a', topLevel: true, x: 10, y: 20 },
  ...blocks,
});
