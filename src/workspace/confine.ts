import { lstatSync, readlinkSync, realpathSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { GandiError } from '../base/errors.ts';
import type { PathGuard } from './stores/store.ts';

/** Where a path leads with every link resolved, even if its end does not exist yet. */
export function realPath(path: string): string {
  try {
    return realpathSync.native(path);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ENOENT' || dirname(path) === path) throw error;
    const folder = realPath(dirname(path));
    const dangling = lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();
    return dangling ? realPath(resolve(folder, readlinkSync(path))) : join(folder, basename(path));
  }
}

export function isInside(folder: string, path: string): boolean {
  const route = relative(folder, path);
  return route.split(sep)[0] !== '..' && !isAbsolute(route);
}

export function confineTo(folder: string, others: string[] = []): PathGuard {
  const roots = [folder, ...others].map(realPath);
  return (path) => {
    const real = realPath(path);
    if (roots.some((root) => isInside(root, real))) return;
    throw new GandiError(
      'E_OUTSIDE_WORKSPACE',
      `${path} leads outside the working folder ${folder}. Use a path inside it, or have the user set allowOutsideWorkspace.`,
    );
  };
}
