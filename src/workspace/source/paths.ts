// The files that travel in a project's comments.
import { MODULES } from '../../pages/compile/bind/modules.ts';
import { folded, isPage } from '../files/paths.ts';

/** In a target's folder: source that blocks have replaced. */
export const REPLACED = 'replaced/';

/** Source that no longer fits the blocks at all. Nothing reads it. */
export const OLD_SOURCE = `${REPLACED}old-source.txt`;

/** In a target's folder: saved values that are not those of its pages. */
export const VALUES = 'values.json';

export const isModule = (path: string): boolean => folded(path).startsWith(folded(MODULES)) && isPage(path);

export const isReplaced = (path: string): boolean => path.startsWith(REPLACED) && path.endsWith('.txt');

export const replacedPath = (name: string): string => `${REPLACED}${name}.js.txt`;

/** For a path from a target's folder. */
export const travels = (path: string): boolean => isPage(path) || isReplaced(path);

/** A comment may come from anyone, so its path must stay inside the project. */
export const isSafePath = (path: string): boolean => !/(^|\/)(\.|\/|$)|[\\:\p{Cc}]/u.test(path);
