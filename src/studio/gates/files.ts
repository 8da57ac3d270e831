// The gates that read the changed files.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Candidate } from '../git/candidate.ts';
import { SUBMODULE, type Blob, type Repository } from '../git/repository.ts';
import { isNamedIn, scopeMatcher } from '../scope.ts';
import { isSecretName, SECRET_TEXT } from '../secrets.ts';
import { HOW_TO_INCLUDE, type GateResult } from '../state/task.ts';
import { holdsWhatItsNameSays } from './assets.ts';
import { deletedTests, isTestFile } from './test-files.ts';

export type Judgement = Omit<GateResult, 'gate'>;

const SHOWN = 20;

export const capped = (details: string[]): string[] =>
  details.length > SHOWN ? [...details.slice(0, SHOWN), `… and ${details.length - SHOWN} more`] : details;

const judge = (faults: string[], failed: string, passed: string): Judgement =>
  faults.length ? { verdict: 'FAIL', reason: failed, details: capped(faults) } : { verdict: 'PASS', reason: passed };

export function scopeClean({ changes, clashes, earlier }: Candidate, scope: string[]): Judgement {
  if (changes.length === 0 && earlier.length) {
    const reason = `The task has changed no file. These were edited before it began, and are left out. ${HOW_TO_INCLUDE}`;
    return { verdict: 'FAIL', reason, details: capped(earlier) };
  }
  if (changes.length === 0) return { verdict: 'FAIL', reason: 'The task has changed no file.' };
  const clones = changes.filter(({ from, to }) => to?.mode === SUBMODULE && from?.mode !== SUBMODULE);
  if (clones.length && !changes.some(({ path }) => path === '.gitmodules')) {
    const reason =
      'These are git repositories, so a commit would hold none of their files. Make each a submodule, or a plain folder.';
    return { verdict: 'FAIL', reason, details: capped(clones.map(({ file }) => file)) };
  }
  const inScope = scopeMatcher(scope);
  const outside = changes.map(({ file }) => file).filter((file) => !inScope(file));
  if (outside.length === 0 && clashes.length) {
    const reason =
      "The task's changes cannot be told apart from edits that were not committed when it began. Commit those edits, or commit this by hand.";
    return { verdict: 'UNCHECKED', reason, details: capped(clashes) };
  }
  const failed =
    "These are outside the scope. Take those changes back, or if they are someone else's, exclude them with write-task.";
  return judge(outside, failed, `Changed files: ${changes.length}, all within ${scope.join(', ')}.`);
}

const CODE = /\.(gd|cs|cpp|cc|h|hpp|js|ts|py|lua|gdshader|shader|hlsl)$/i;
const JUNK = [
  /(?<![\w.])(print|prints|printt|print_debug|print_stack)\s*\(/,
  /\b(Debug\.Log|GD\.Print|Console\.WriteLine|console\.log|AddOnScreenDebugMessage)\s*\(|\bUE_LOG\s*\(\s*LogTemp\b/,
  /^\s*(breakpoint|debugger;?)\s*$|\b(TODO|FIXME)\b|^(<{7}|>{7}) /,
];

const linesOf = async (repository: Repository, blob: Blob | undefined) =>
  blob?.mode.startsWith('100') ? (await repository.content(blob)).toString().split(/\r?\n/) : [];

/** The lines of `these` that `those` does not have. A line that only moved is in neither's. */
function without(these: string[], those: string[]): { text: string; line: number }[] {
  const left = new Map<string, number>();
  for (const text of those) left.set(text.trim(), (left.get(text.trim()) ?? 0) + 1);
  return these.flatMap((text, index) => {
    const count = left.get(text.trim()) ?? 0;
    left.set(text.trim(), count - 1);
    return count > 0 ? [] : [{ text, line: index + 1 }];
  });
}

/** A failure, if the task wrote a key into an ordinary file. It gives only the places, since evidence is stored and shown. */
export async function addedSecrets(
  repository: Repository,
  { changes, before, tree }: Candidate,
  scope: string[],
): Promise<Judgement | undefined> {
  const suspects = await repository.list([
    'diff-tree',
    '-r',
    '--name-only',
    `-G${SECRET_TEXT.source.replaceAll('\\/', '/')}`,
    before,
    tree,
  ]);
  const isSuspect = ({ path, file }: Candidate['changes'][number]) =>
    suspects.includes(path) && !isSecretName(file) && !isNamedIn(scope, file);
  const places = [];
  for (const { file, from, to } of changes.filter(isSuspect)) {
    const added = without(await linesOf(repository, to), await linesOf(repository, from));
    places.push(...added.filter(({ text }) => SECRET_TEXT.test(text)).map(({ line }) => `${file}:${line}`));
  }
  const reason =
    'These lines hold what looks like a key or a password. Move it to a file that git ignores. To commit it, name the file itself in the scope.';
  return places.length ? { verdict: 'FAIL', reason, details: capped(places) } : undefined;
}

export async function noDebugJunk(repository: Repository, { changes }: Candidate): Promise<Judgement> {
  const code = changes.filter(
    ({ file, to }) => to && CODE.test(file) && !isTestFile(file) && !file.startsWith('addons/'),
  );
  const faults = [];
  for (const { file, from, to } of code) {
    const added = without(await linesOf(repository, to), await linesOf(repository, from));
    faults.push(
      ...added
        .filter(({ text }) => JUNK.some((junk) => junk.test(text)))
        .map(({ text, line }) => `${file}:${line}: ${text.trim().slice(0, 120)}`),
    );
  }
  if (code.length === 0) return { verdict: 'SKIP', reason: 'No game code was added.' };
  return judge(
    faults,
    'Take out these debugging lines and unfinished marks.',
    'The added lines hold no debugging output or unfinished marks.',
  );
}

const SKIPS = /\b(pending|skip|xit|ignore)\b\s*[(:\]]|\[Ignore\b/i;

/** Tests that the task deleted, or took lines out of. Whether that is right is for the verifier, or a person, to say. */
export async function weakenedTests(repository: Repository, candidate: Candidate): Promise<string[]> {
  const flags = deletedTests(candidate).map((file) => `The test file ${file} was deleted.`);
  for (const { file, from, to } of candidate.changes.filter((it) => it.from && it.to && isTestFile(it.file))) {
    const [was, is] = [await linesOf(repository, from), await linesOf(repository, to)];
    const removed = without(was, is).filter(({ text }) => /\w/.test(text) && !/^\s*(#|\/\/)/.test(text));
    const skipped = without(is, was).filter(({ text }) => SKIPS.test(text));
    if (removed.length)
      flags.push(
        `A test may be weaker: ${file} lost or changed ${removed.length} of its lines, such as ${JSON.stringify(removed[0]!.text.trim().slice(0, 100))}.`,
      );
    else if (skipped.length) flags.push(`A test may be switched off at ${file}:${skipped[0]!.line}.`);
  }
  return flags;
}

/** `root` is the checkout, where files that git stores as pointers have their real content. */
export function assetValid({ changes, clashes }: Candidate, root: string): Judgement {
  const assets = changes.flatMap(({ file, to }) => {
    const isValid = holdsWhatItsNameSays(file);
    return isValid && to?.mode.startsWith('100') && !clashes.includes(file) ? [{ file, isValid }] : [];
  });
  if (assets.length === 0) return { verdict: 'SKIP', reason: 'No picture, sound, font, model or JSON file changed.' };
  const faults = assets.filter(({ file, isValid }) => !isValid(readFileSync(join(root, file)))).map(({ file }) => file);
  return judge(
    faults,
    'These do not hold what their names say.',
    `Assets that hold what their names say: ${assets.length}.`,
  );
}
