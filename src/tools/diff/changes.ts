import { structuredPatch } from 'diff';
import type { Project } from '../../project/model.ts';
import type { DataKind } from '../../project/scripts/index.ts';
import { textOf, type Files } from '../../workspace/files/paths.ts';
import type { Snapshot } from '../../workspace/files/snapshot.ts';
import { changedPaths } from '../../workspace/stores/folder.ts';
import { factsBetween, type Fact, type Redrawn } from './facts.ts';
import { renamesBetween } from './renames.ts';

export interface PageDiff {
  file: string;
  /** Its earlier path, if its sprite was renamed. */
  from?: string;
  change: Fact['change'];
  /** As in a unified diff: each starts with `@@`, a space, `-` or `+`. */
  lines: string[];
}

export interface Changes {
  pages: PageDiff[];
  facts: Fact[];
  redrawn: Redrawn[];
}

/** Matching takes the square of this in time. A page that differs by more is shown as written anew. */
const MOST_EDITS = 2000;

const linesIn = (text: string) => (text ? text.slice(0, -1).split('\n') : []);

function diffLines(before: string, after: string): string[] {
  const [old, now] = [linesIn(before), linesIn(after)];
  const anew = { oldStart: 1, oldLines: old.length, newStart: 1, newLines: now.length };
  const hunks = structuredPatch('', '', before, after, '', '', { context: 3, maxEditLength: MOST_EDITS })?.hunks ?? [
    { ...anew, lines: [...old.map((line) => `-${line}`), ...now.map((line) => `+${line}`)] },
  ];
  const range = (start: number, count: number) => `${count ? start : start - 1},${count}`;
  return hunks.flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => [
    `@@ -${range(oldStart, oldLines)} +${range(newStart, newLines)} @@`,
    ...lines,
  ]);
}

/** Pages and scenarios. */
const isText = (file: string) => /\.(js|ya?ml)$/i.test(file);

/** `folders` gives the new folder of each renamed sprite by its old one. */
function pagesBetween(earlier: Files, after: Files, folders: Map<string, string>): PageDiff[] {
  const moved = (path: string) => path.replace(/^[^/]+\/[^/]+/, (folder) => folders.get(folder) ?? folder);
  const before = new Map([...earlier].map(([path, file]) => [moved(path), file]));
  const oldPaths = new Map([...earlier.keys()].flatMap((path) => (moved(path) === path ? [] : [[moved(path), path]])));
  const textIn = (files: Files, file: string) =>
    files.has(file) ? textOf(files.get(file)!).replace(/\r\n|(?<=[^\n])$/g, '\n') : '';
  const texts = (files: Files) => new Map([...files].filter(([file]) => isText(file)));
  return changedPaths(texts(before), texts(after))
    .map((file): PageDiff => {
      const change = !before.has(file) ? 'added' : after.has(file) ? 'changed' : 'removed';
      return { file, from: oldPaths.get(file), change, lines: diffLines(textIn(before, file), textIn(after, file)) };
    })
    .filter(({ lines }) => lines.length > 0);
}

/** The project without the variables and lists that the compiler has made. */
function shownOf(snapshot: Snapshot): Project {
  const { project } = snapshot.state;
  const targets = project.json.targets.map((target) => {
    const shown = <Stored extends [string, ...unknown[]]>(kind: DataKind, table: Record<string, Stored>) =>
      Object.fromEntries(
        Object.entries(table).filter(
          ([id, [name]]) => snapshot.useOf(target, { kind, id, name }).identifier !== undefined,
        ),
      );
    return { ...target, variables: shown('variable', target.variables), lists: shown('list', target.lists) };
  });
  return { ...project, json: { ...project.json, targets } };
}

/** A side that is left out is a project that does not exist. */
export function changesBetween(before: Snapshot | undefined, after: Snapshot | undefined): Changes {
  const renames = before && after ? renamesBetween(before, after) : [];
  const folders = new Map(renames.map(({ from, to }) => [before!.folderOf(from), after!.folderOf(to)]));
  const names = new Map(renames.map(({ from, to }) => [from.name, to.name]));
  return {
    pages: pagesBetween(before?.files ?? new Map(), after?.files ?? new Map(), folders),
    ...factsBetween(before && shownOf(before), after && shownOf(after), names),
  };
}
