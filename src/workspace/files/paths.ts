import { remembered, type Lazy } from '../../base/lazy.ts';
import { MAIN_PAGE } from '../../pages/arrange.ts';

/** By '/' path: gandi.json, stage/** and sprites/**. Other paths pass through untouched. */
export type Files = ReadonlyMap<string, Lazy<Uint8Array>>;

export const MANIFEST = 'gandi.json';
export const STAGE = 'stage';
export const SPRITES = 'sprites/';
/** Archive entries that are no costume or sound, such as fonts. */
export const OTHER_ASSETS = 'stage/files/';

const LONGEST_NAME = 60;
const DEVICE = /^(con|prn|aux|nul|com[\d¹²³]|lpt[\d¹²³]|conin\$|conout\$)(?= *(\.|$))/i;
/** Folder listings leave these out. */
const CLUTTER = /^(thumbs\.db|desktop\.ini)$/i;

/** A file or folder name that Linux, macOS and Windows all keep as it is. */
export function safeName(name: string): string {
  const letters = [...name.normalize('NFC').replace(/[<>:"/\\|?*\p{Cc}\p{Cs}\p{Cn}\p{Cf}]/gu, '_')];
  const trimmed = letters
    .slice(0, LONGEST_NAME)
    .join('')
    .replace(/^[. ]+|[. ~]+$/g, '');
  return trimmed.replace(DEVICE, '$1_').replace(CLUTTER, '$1_') || '_';
}

/** Equal for two paths that some file system takes as one. */
export const folded = (path: string): string => path.normalize('NFC').toLowerCase().toUpperCase();

/** `base`, numbered if need be, with `ending`. It joins `taken`, which holds folded paths. */
export function freePath(base: string, ending: string, taken: Set<string>): string {
  let path = base + ending;
  for (let number = 2; taken.has(folded(path)); number++) path = `${base}-${number}${ending}`;
  taken.add(folded(path));
  return path;
}

/** Like `safeName`, but it can be undone. */
export function encodeName(name: string): string {
  const percent = (text: string) => Buffer.from(text).toString('hex').replace(/../g, '%$&');
  return name
    .replace(/[^a-z\d._-]|^\.|\.$/gu, percent)
    .replace(DEVICE, percent)
    .replace(CLUTTER, percent);
}

export const decodeName = (name: string): string =>
  name.replace(/(%[\da-f]{2})+/g, (hex) => Buffer.from(hex.replaceAll('%', ''), 'hex').toString());

const sortKey = (path: string) => path.toLowerCase().replace(/\d+/g, (digits) => digits.padStart(12, '0'));

/** `walk2` comes before `walk10`, on any machine. */
export function byName(a: string, b: string): number {
  const [keyA, keyB] = [sortKey(a), sortKey(b)];
  return (keyA === keyB ? a < b : keyA < keyB) ? -1 : 1;
}

export const isPage = (path: string): boolean => /\.js$/i.test(path);

/** The order in which the scripts of several pages start. */
export const pagesIn = (files: Files): string[] =>
  [...files.keys()].filter(isPage).sort((a, b) => Number(b === MAIN_PAGE) - Number(a === MAIN_PAGE) || byName(a, b));

/** The path in `files` that means `path`, whatever its letter case. */
export const findPath = (files: Files, path: string): string | undefined =>
  files.has(path) ? path : [...files.keys()].find((other) => folded(other) === folded(path));

/** The folder of the sprite or stage that a path belongs to. */
export function folderOfPath(path: string): string | undefined {
  return path.startsWith(OTHER_ASSETS) ? undefined : /^(stage|sprites\/[^/]+)\//.exec(path)?.[1];
}

export const sameContent = (a: Lazy<Uint8Array> | undefined, b: Lazy<Uint8Array> | undefined): boolean =>
  a === b || (!!a && !!b && Buffer.compare(a(), b()) === 0);

export const sameFiles = (a: Files, b: Files): boolean =>
  a.size === b.size && [...a].every(([path, file]) => b.get(path) === file);

export const textOf = (file: Lazy<Uint8Array>): string => new TextDecoder().decode(file());

export const wordsIn = remembered(
  (page: Lazy<Uint8Array>): ReadonlySet<string> => new Set(textOf(page).match(/[\w$\u0080-\uffff]+/g)),
);

export const bytesOf = (text: string): Uint8Array => new TextEncoder().encode(text);
