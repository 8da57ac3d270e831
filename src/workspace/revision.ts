// A file's revision is a hash for each thing that it depends on, so two revisions show which of those changed.
import { GandiError } from '../base/errors.ts';
import { kindOf } from './file-kinds.ts';
import { wordsIn } from './files/paths.ts';
import type { Snapshot } from './files/snapshot.ts';
import { hashOf, shortHash } from './stores/disk.ts';

/** The revision of a file that does not exist. */
export const ABSENT = 'none';

const PARTS = {
  file: 'its content has changed',
  variables: 'a global variable or list that it uses has been replaced',
  project: 'that revision is of another project',
};

function usedGlobals(snapshot: Snapshot, file: string): string {
  if (!['page', 'module'].includes(kindOf(file))) return '';
  const words = wordsIn(snapshot.files.get(file)!);
  const used = snapshot.globals.filter(({ name }) => words.has(name));
  return JSON.stringify(used.map(({ kind, name, id }) => [kind, name, id]).sort());
}

export function fileRevision(projectPath: string, snapshot: Snapshot, file: string): string {
  const content = snapshot.files.get(file);
  if (!content) return ABSENT;
  return [hashOf(content), shortHash(usedGlobals(snapshot, file)).slice(0, 4), shortHash(projectPath).slice(0, 4)].join(
    '-',
  );
}

export function expectRevision(file: string, expected: string, actual: string): void {
  if (expected === actual) return;
  const [was, is] = [expected.split('-'), actual.split('-')];
  if (expected !== ABSENT && was.length !== Object.keys(PARTS).length) {
    throw new GandiError(
      'E_USAGE',
      `${JSON.stringify(expected)} is not a revision. Give the one that "read" returned for ${file}.`,
    );
  }
  const differing = Object.entries(PARTS).filter((_, at) => was[at] !== is[at]);
  const parts =
    expected === ABSENT
      ? [['file', 'it exists already']]
      : actual === ABSENT
        ? [['file', 'it has been deleted or renamed']]
        : differing;
  throw new GandiError(
    'E_CONFLICT',
    `${file} is not as you read it: ${parts.map(([, cause]) => cause).join(', and ')}. Expected revision ${expected}, found ${actual}. Nothing was written. Read it again and redo your change.`,
    { file, expected, actual, changed: parts.map(([part]) => part) },
  );
}
