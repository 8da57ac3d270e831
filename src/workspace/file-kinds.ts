import { GandiError } from '../base/errors.ts';
import { suggest } from '../base/nearest.ts';
import type { Files } from './files/snapshot.ts';

const OWNER = '^(?:stage|sprites/[^/]+)/';

const PATTERNS = {
  costume: new RegExp(`${OWNER}costumes/[^/]+$`, 'i'),
  sound: new RegExp(`${OWNER}sounds/[^/]+$`, 'i'),
  page: new RegExp(`${OWNER}.+\\.js$`, 'is'),
  module: /^lib\/.+\.js$/is,
  sprite: /^(stage\/stage|sprites\/[^/]+\/sprite)\.json$/i,
  variables: new RegExp(`${OWNER}variables\\.json$`, 'i'),
  project: /^(gandi|extensions)\.json$/,
  test: /^tests\/.+/,
};

export type FileKind = keyof typeof PATTERNS | 'other';

export const FILE_KINDS = [...Object.keys(PATTERNS), 'other'] as FileKind[];

export const kindOf = (file: string): FileKind =>
  FILE_KINDS.find((kind) => kind === 'other' || PATTERNS[kind].test(file))!;

export const isText = (file: string): boolean => /\.(js|json|svg|ya?ml|txt|md)$/i.test(file);

/** A path as the project spells it. Backslashes, a leading `./` and other letter case all mean the same file. */
export function spelling(files: Files, typed: string): string {
  const path = typed.replaceAll('\\', '/').replace(/^\.\//, '');
  if (files.has(path)) return path;
  let spelt = '';
  for (const part of path.split('/')) {
    const wanted = `${spelt}${part}/`;
    const starts = [...files.keys()].map((file) => `${file}/`.slice(0, wanted.length));
    spelt = starts.includes(wanted)
      ? wanted
      : (starts.find((start) => start.toLowerCase() === wanted.toLowerCase()) ?? wanted);
  }
  return spelt.slice(0, -1);
}

export function existingFile(files: Files, typed: string): string {
  const file = spelling(files, typed);
  if (files.has(file)) return file;
  throw new GandiError(
    'E_NOT_FOUND',
    `The project has no file ${JSON.stringify(typed)}. ${suggest(file, files.keys())}`,
  );
}

/** What Windows refuses or quietly changes, and what a project folder passes over. */
const UNSAFE_PART = /^$|^\.|[. ~]$|[<>:"|?*\p{Cc}]|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/iu;

export function writableFile(files: Files, typed: string): string {
  const file = spelling(files, typed);
  if (files.has(file)) return file;
  if (file.split('/').some((part) => UNSAFE_PART.test(part))) {
    throw new GandiError(
      'E_USAGE',
      `${JSON.stringify(typed)} cannot be a file's path inside a project. Use a path such as sprites/Cat/main.js, with no "..", no leading dot and none of <>:"|?*.`,
    );
  }
  if (kindOf(file) !== 'other') return file;
  throw new GandiError(
    'E_USAGE',
    `${JSON.stringify(typed)} would be no part of the game. Pages are stage/*.js and sprites/NAME/*.js, and modules are lib/*.js; pictures and sounds go in costumes/ and sounds/ beside them.`,
  );
}
