import picomatch from 'picomatch';
import { GandiError } from '../base/errors.ts';
import { STUDIO_FOLDER } from './state/folder.ts';

const plainOf = (glob: string) =>
  glob
    .replaceAll('\\', '/')
    .replace(/^(\.\/|res:\/\/)|\/$/g, '')
    .replace(/^\.?$/, '**');

/** Each is a file, a folder or a glob. */
export function matcherOf(globs: string[], { nocase = false } = {}): (file: string) => boolean {
  const plain = globs.map(plainOf);
  const matches = picomatch([...plain, ...plain.map((glob) => `${glob}/**`)], { dot: true, nocase });
  return (file) => plain.includes(file) || matches(file);
}

/** What Godot and Unity write beside a file is in any scope that has the file. */
const SIDECAR = /\.(uid|import|meta)$/;

/** A scope names files, folders or globs, and `!` takes some out. The verifier's own instructions are in the studio's folder, so that is in none. */
export function scopeMatcher(scope: string[]): (file: string) => boolean {
  const wanted = scope.filter((glob) => !glob.startsWith('!'));
  const unwanted = scope.filter((glob) => glob.startsWith('!')).map((glob) => glob.slice(1));
  const [isIn, isOut] = [matcherOf(wanted.length ? wanted : ['**']), matcherOf([STUDIO_FOLDER, ...unwanted])];
  const has = (file: string) => isIn(file) && !isOut(file);
  return (file) => has(file) || has(file.replace(SIDECAR, ''));
}

/** Whether the scope has this very path, and not only a folder or a glob that holds it. */
export const isNamedIn = (scope: string[], file: string): boolean => scope.map(plainOf).includes(file);

/** Leading folders count too, since `sprites/giga/new.js` beside `sprites/Giga` is the same slip. */
export function checkLetterCase(scope: string[], files: string[]): void {
  for (const glob of scope) {
    const parts = plainOf(glob.replace(/^!/, '')).split('/');
    for (const start of parts.map((_, index) => parts.slice(0, index + 1).join('/')).filter(Boolean)) {
      if (files.some(matcherOf([start]))) continue;
      const meant = files.find(matcherOf([start], { nocase: true }));
      if (meant)
        throw new GandiError(
          'E_USAGE',
          `The scope ${JSON.stringify(glob)} matches no file, but differs only in letter case from the path of ${meant}. Spell it as that is spelled, and try again.`,
        );
    }
  }
}

const LITTER =
  /\.(log|bak|orig|rej|tmp|sw[op]|blend\d)$|~$|(^|\/)(#[^/]*#|\.#[^/]*|\.DS_Store|Thumbs\.db|nohup\.out)$/i;

/** Logs, backups and editors' swap files, unless the scope asks for them, as `data/*.log` does. */
export function litterMatcher(scope: string[]): (file: string) => boolean {
  const isAskedFor = matcherOf(scope.filter((glob) => !glob.startsWith('!') && LITTER.test(glob)));
  return (file) => LITTER.test(file) && !isAskedFor(file);
}
