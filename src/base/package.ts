import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

const load = createRequire(import.meta.url);

/** A file of this package, wherever it is installed. */
export const packageFile = (...parts: string[]): string =>
  join(dirname(load.resolve('gandi-studio/package.json')), ...parts);

/** A file of a dependency, such as `scratch-render-fonts/src/Scratch.ttf`. */
export const dependencyFile = (path: string): string => load.resolve(path);

export const packageVersion = (): string => (load('gandi-studio/package.json') as { version: string }).version;
