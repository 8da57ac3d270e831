import { extname, win32 } from 'node:path';
import { crc32, deflateRawSync } from 'node:zlib';
import { unzipSync, Zip, type UnzipFileFilter, type Unzipped, type ZipInputFile } from 'fflate';
import { GandiError } from '../base/errors.ts';
import { lazy, type Lazy } from '../base/lazy.ts';
import { withinLimit } from './limits.ts';

const startsWith = (bytes: Uint8Array, text: string) =>
  Buffer.from(bytes.subarray(0, text.length)).toString('latin1') === text;

const isContent = (name: string) => !name.endsWith('/') && !name.includes('__MACOSX');

const damaged = (label: string, cause: unknown) =>
  new GandiError(
    'E_BAD_PROJECT',
    `${label} is a cut-off or damaged zip (${(cause as Error).message}). Download or save it again.`,
  );

/**
 * The files of a project archive by base name, since some editors put them all in a subfolder.
 * They are inflated when first used: most calls need few of a project's bytes.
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
  const unzip = (filter: UnzipFileFilter) => {
    try {
      return unzipSync(bytes, { filter });
    } catch (cause) {
      throw cause instanceof GandiError ? cause : damaged(label, cause);
    }
  };
  // Each look into the zip walks its whole index, so files of one kind are inflated together.
  const kinds = new Map<string, Lazy<Unzipped>>();
  const inflate = (name: string) => {
    const kind = extname(name);
    if (!kinds.has(kind))
      kinds.set(
        kind,
        lazy(() => unzip((entry) => isContent(entry.name) && extname(entry.name) === kind)),
      );
    return kinds.get(kind)!()[name]!;
  };
  const files = new Map<string, Lazy<Uint8Array>>();
  let expanded = 0;
  unzip(({ name, originalSize }) => {
    if (!isContent(name)) return false;
    const base = win32.basename(name);
    withinLimit('expandedBytes', (expanded += originalSize), `${label}, unzipped,`);
    withinLimit('archiveEntries', files.size + 1, `The number of files in ${label}`);
    if (base === 'project.json') withinLimit('projectJsonBytes', originalSize, `project.json in ${label}`);
    if (base === name || !files.has(base)) files.set(base, () => inflate(name));
    return false;
  });
  return files;
}

const packed = new WeakMap<Lazy<Uint8Array>, { crc: number; size: number; deflated: Uint8Array<ArrayBuffer> }>();

/** Remembered, so that saving again compresses only what changed. */
function pack(file: Lazy<Uint8Array>) {
  if (!packed.has(file)) {
    const bytes = file();
    packed.set(file, { crc: crc32(bytes), size: bytes.length, deflated: deflateRawSync(bytes, { level: 1 }) });
  }
  return packed.get(file)!;
}

const DEFLATE = 8;

/** The same files always give the same bytes. */
export function writeArchive(files: Iterable<[name: string, file: Lazy<Uint8Array>]>): Uint8Array {
  const parts: Uint8Array[] = [];
  const zip = new Zip((error, part) => {
    if (error) throw error;
    parts.push(part);
  });
  for (const [filename, file] of files) {
    const { crc, size, deflated } = pack(file);
    const entry: ZipInputFile = { filename, crc, size, compression: DEFLATE, mtime: new Date(2020, 0, 1) };
    zip.add(entry);
    entry.ondata!(null, deflated, true);
  }
  zip.end();
  return Buffer.concat(parts);
}
