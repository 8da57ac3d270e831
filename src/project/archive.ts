import { unzipSync, zipSync, type Zippable } from 'fflate';
import { GandiError } from '../base/errors.ts';
import { lazy, type Lazy } from '../base/lazy.ts';
import { withinLimit } from './limits.ts';

const startsWith = (bytes: Uint8Array, text: string) =>
  Buffer.from(bytes.subarray(0, text.length)).toString('latin1') === text;

const damaged = (label: string, cause: unknown) =>
  new GandiError(
    'E_BAD_PROJECT',
    `${label} is a cut-off or damaged zip (${(cause as Error).message}). Download or save it again.`,
  );

/**
 * The files of a project archive by base name, since some editors put them all in a subfolder.
 * Each is inflated when first used: a run never needs most of a project's bytes.
 */
export function readArchive(bytes: Uint8Array, label: string): Map<string, Lazy<Uint8Array>> {
  withinLimit('archiveBytes', bytes.length, label);
  if (startsWith(bytes, 'ScratchV0')) {
    throw new GandiError(
      'E_BAD_PROJECT',
      `${label} is a Scratch 1.4 file. Load it in the Scratch editor and save it as .sb3.`,
    );
  }
  if (!startsWith(bytes, 'PK')) {
    const what = bytes.length ? 'is not a zip, so it is no Scratch project' : 'is empty';
    throw new GandiError('E_BAD_PROJECT', `${label} ${what}. Give an .sb3 or .sb2 file, or a project folder.`);
  }
  const unzip = (filter: NonNullable<Parameters<typeof unzipSync>[1]>['filter']) => {
    try {
      return unzipSync(bytes, { filter });
    } catch (cause) {
      throw cause instanceof GandiError ? cause : damaged(label, cause);
    }
  };
  const files = new Map<string, Lazy<Uint8Array>>();
  let expanded = 0;
  unzip(({ name, originalSize }) => {
    const base = name.slice(name.search(/[^/\\]*$/));
    if (!base || name.includes('__MACOSX')) return false;
    withinLimit('expandedBytes', (expanded += originalSize), `${label}, unzipped,`);
    withinLimit('archiveEntries', files.size + 1, `The number of files in ${label}`);
    if (base === 'project.json') withinLimit('projectJsonBytes', originalSize, `project.json in ${label}`);
    if (base === name || !files.has(base))
      files.set(
        base,
        lazy(() => unzip((entry) => entry.name === name)[name]!),
      );
    return false;
  });
  return files;
}

const COMPRESSED_ALREADY = /\.(png|jpe?g|mp3|ogg|woff2?)$/i;

/** The same files always give the same bytes. */
export function writeArchive(files: Iterable<[name: string, bytes: Uint8Array]>): Uint8Array {
  const entries: Zippable = {};
  for (const [name, bytes] of files) entries[name] = [bytes, { level: COMPRESSED_ALREADY.test(name) ? 0 : 3 }];
  return zipSync(entries, { mtime: new Date(2020, 0, 1) });
}
