// Where `test` finds its scenarios and its projects.
import { readdirSync, readFileSync, type Dirent } from 'node:fs';
import { basename, dirname, join, parse } from 'node:path';
import { GandiError } from '../../base/errors.ts';
import { isEditorPath } from '../../editor/editors.ts';
import { readScenarios, staleLines, type Scenario } from '../../playtest/scenarios/index.ts';
import type { Line } from '../../workspace/files/lines.ts';
import { stampOf, statOf } from '../../workspace/stores/disk.ts';
import { isProjectFolder } from '../../workspace/stores/folder.ts';
import { isArchiveName, type Changed } from '../../workspace/workspace.ts';
import type { Session } from '../core/session.ts';
import type { TestInput } from './test.ts';

const PASSED_OVER = /^\.|^node_modules$/;

/** Scenarios, reports, and what systems and office programs leave in folders. */
const NOT_HANDED_IN = /\.(ya?ml|csv|xml)$|^(thumbs\.db|desktop\.ini|icon\r)$|^~\$/i;

const isFolder = (path: string) => statOf(path)?.isDirectory() ?? false;

/** A Mac puts a `._` twin beside each file that it copies. */
const isHiddenArchive = (entry: Dirent) => entry.isFile() && /^\.[^_]/.test(entry.name) && isArchiveName(entry.name);

/** Files under a path, in the same order on every system. Links to folders are not followed. */
function filesUnder(path: string, isLeaf: (folder: string) => boolean = () => false): string[] {
  if (!isFolder(path) || isLeaf(path)) return statOf(path) ? [path] : [];
  return readdirSync(path, { withFileTypes: true })
    .filter((entry) => !PASSED_OVER.test(entry.name) || isHiddenArchive(entry))
    .sort((one, other) => (one.name < other.name ? -1 : 1))
    .flatMap((entry) => (entry.isDirectory() ? filesUnder(join(path, entry.name), isLeaf) : join(path, entry.name)));
}

function openPath(session: Session): string {
  try {
    return session.openPath();
  } catch (error) {
    if (!(error instanceof GandiError && error.code === 'E_NO_PROJECT')) throw error;
    throw new GandiError(error.code, `${error.message} To grade the projects in this folder, give "." as the path.`);
  }
}

/** What is tested: a live editor, or the real place of a project or a folder of them. */
export function subjectOf({ path }: TestInput, session: Session): string {
  const given = path ?? openPath(session);
  return isEditorPath(given) ? given : session.resolve(given);
}

export interface HandedIn {
  projects: string[];
  /** Files that may be someone's work, but are not graded. */
  others: string[];
}

/** What is in a folder that is not itself a project, at any depth. */
export function handedIn(folder: string): HandedIn | undefined {
  if (isEditorPath(folder) || !isFolder(folder) || isProjectFolder(folder)) return undefined;
  const found: HandedIn = { projects: [], others: [] };
  for (const path of filesUnder(folder, isProjectFolder)) {
    const name = basename(path);
    if (!name.startsWith('.') && (isArchiveName(path) || isProjectFolder(path))) found.projects.push(path);
    else if (!NOT_HANDED_IN.test(name)) found.others.push(path);
  }
  return found;
}

/** The folder that has a subject's tests/. A live editor has none of its own. */
function homeOf(subject: string, session: Session): string {
  if (isEditorPath(subject)) return session.resolve('.');
  if (!statOf(subject)) throw new GandiError('E_NOT_FOUND', `There is nothing at ${subject}. Check the path.`);
  return isFolder(subject) ? subject : dirname(subject);
}

export function testsPlace(input: TestInput, session: Session): string {
  if (input.tests !== undefined) return session.resolve(input.tests);
  const folder = homeOf(subjectOf(input, session), session);
  return session.resolve(join(folder, readdirSync(folder).find((name) => name.toLowerCase() === 'tests') ?? 'tests'));
}

export const scenarioFiles = (place: string): string[] =>
  filesUnder(place).filter((path) => path === place || /\.ya?ml$/i.test(path));

const nameOf = (path: string, session: Session) => session.show(path).replaceAll('\\', '/');

const SCENARIOS_KEY = /^\W*version\W+\d[^]*\bscenarios"?\s*:|^scenarios:/m;
const LONGEST_GUESS = 2 ** 20;

function looksLikeScenarios(path: string): boolean {
  const name = basename(path);
  if (name.startsWith('.')) return /^\.[^_].*\.ya?ml$/i.test(name);
  if (/\.ya?ml/i.test(name)) return true;
  if (/\.(md|[cm]?[jt]s)$/i.test(name) || statOf(path)!.size > LONGEST_GUESS) return false;
  // Without its zero bytes, UTF-16 text reads as well as UTF-8 does.
  return SCENARIOS_KEY.test(readFileSync(path, 'latin1').replaceAll('\0', ''));
}

/** What may hold scenarios and is not read: files under another kind of name, and links to folders. */
export function passedOver(input: TestInput, session: Session): string[] {
  const place = testsPlace(input, session);
  const read = new Set(scenarioFiles(place));
  const look = (folder: string): string[] =>
    readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
      const path = join(folder, entry.name);
      if (entry.isDirectory()) return PASSED_OVER.test(entry.name) ? [] : look(path);
      if (read.has(path)) return [];
      if (entry.isSymbolicLink()) return isFolder(path) || /\.ya?ml/i.test(entry.name) ? path : [];
      return entry.isFile() && looksLikeScenarios(path) ? path : [];
    });
  return (isFolder(place) ? look(place) : []).map((path) => nameOf(path, session)).sort();
}

/** The other .sb3 that a scenario file is named for, where several share one tests/. */
export function otherProjectOf(file: string, subject: string): string | undefined {
  if (!isArchiveName(subject) || isFolder(subject)) return undefined;
  const [namesake] = readdirSync(dirname(subject))
    .filter((name) => isArchiveName(name) && basename(file).startsWith(`${parse(name).name}-`))
    .sort((one, other) => other.length - one.length);
  return namesake === basename(subject) ? undefined : namesake;
}

/** The lines of a project's scenarios that an edit has left naming what is no longer there. */
export function linesBrokenBy({ before, after }: Changed, path: string | undefined, session: Session): Line[] {
  return scenarioFiles(testsPlace({ path }, session)).flatMap((file) =>
    staleLines(readFileSync(session.resolve(file)), before, after).map((line) => ({
      file: nameOf(file, session),
      line,
    })),
  );
}

/** Every file's faults come at once. */
export function loadScenarios(input: TestInput, session: Session): Scenario[] {
  const place = testsPlace(input, session);
  if (input.tests !== undefined && !statOf(place))
    throw new GandiError(
      'E_NOT_FOUND',
      `There is nothing at ${input.tests}. Give a folder of .yaml files, or one file.`,
    );
  const faults: string[] = [];
  const scenarios = scenarioFiles(place).flatMap((path) => {
    try {
      return readScenarios(nameOf(path, session), readFileSync(session.resolve(path)));
    } catch (error) {
      if (!(error instanceof GandiError && error.code === 'E_SCENARIO')) throw error;
      faults.push(error.message);
      return [];
    }
  });
  if (faults.length) throw new GandiError('E_SCENARIO', faults.join('\n'));
  return scenarios;
}

/** Changes whenever a project or a scenario does, and not when a report or a picture is written. */
export function stampOfInputs(input: TestInput, session: Session): string {
  const outputs = [input.junit, input.csv, input.screenshot].map(
    (path) => typeof path === 'string' && session.resolve(path),
  );
  return [subjectOf(input, session), testsPlace(input, session)]
    .flatMap((place) => (isEditorPath(place) ? [] : filesUnder(place)))
    .filter((path) => !outputs.includes(path))
    .flatMap((path) => {
      const stats = statOf(path);
      return stats ? `${path} ${stampOf(stats)}` : [];
    })
    .join('\n');
}
