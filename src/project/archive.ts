import { win32 } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { constants, crc32, deflateRawSync, inflateRawSync } from 'node:zlib';
import AdmZip from 'adm-zip';
import { Zip, type ZipInputFile } from 'fflate';
import { GandiError } from '../base/errors.ts';
import { lazy, remembered, type Lazy } from '../base/lazy.ts';
import { withinLimit } from './limits.ts';

const startsWith = (bytes: Uint8Array, text: string) =>
  Buffer.from(bytes.subarray(0, text.length)).toString('latin1') === text;

const DEFLATE = 8;

type File = Lazy<Uint8Array>;

interface Packed {
  crc: number;
  size: number;
  compression: number;
  data: Buffer;
}

/** Each file as a zip holds it, so that saving compresses only what has changed. */
const packed = new WeakMap<File, Lazy<Packed>>();

const isContent = (name: string) => !name.endsWith('/') && !name.includes('__MACOSX');

/** The library refuses a name that stands twice, as it does in goboscript's files. Editors take the last. */
function numberedNames() {
  let count = 0;
  const decode = remembered((name: Uint8Array) => `${count++} ${Buffer.from(name).toString()}`);
  return { encode: (name: string) => Buffer.from(name), decode };
}

function intact<Result>(label: string, read: () => Result): Result {
  try {
    return read();
  } catch (cause) {
    throw new GandiError(
      'E_BAD_PROJECT',
      `${label} is a cut-off or damaged zip (${(cause as Error).message}). Download or save it again.`,
    );
  }
}

/**
 * The files of a project archive by base name, since some editors put them all in a subfolder.
 * They are inflated when first used: most calls need few of a project's bytes.
 * A file that is as it was `earlier` is the same object, so what is known of it stays known.
 */
export function readArchive(bytes: Uint8Array, label: string, earlier?: ReadonlyMap<string, File>): Map<string, File> {
  withinLimit('archiveBytes', bytes.length, label);
  if (startsWith(bytes, 'ScratchV0')) {
    throw new GandiError(
      'E_BAD_PROJECT',
      `${label} is a Scratch 1.4 file. Load it in the Scratch editor and save it as .sb3.`,
    );
  }
  // Scratch's servers give a project as bare JSON, which editors open too.
  if (/^\s*\{\s*"/.test(new TextDecoder().decode(bytes.subarray(0, 64)))) {
    withinLimit('projectJsonBytes', bytes.length, label);
    return new Map([['project.json', () => bytes]]);
  }
  if (!startsWith(bytes, 'PK')) {
    const what = bytes.length ? 'is not a zip, so it is no Scratch project' : 'is empty';
    throw new GandiError('E_BAD_PROJECT', `${label} ${what}. Give an .sb3 or .sb2 file, or a project folder.`);
  }
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const zip = intact(label, () => new AdmZip(buffer, { noSort: true, decoder: numberedNames() }));
  withinLimit('archiveEntries', zip.getEntryCount(), `The number of files in ${label}`);
  const files = new Map<string, File>();
  let expanded = 0;
  for (const entry of intact(label, () => zip.getEntries())) {
    const name = entry.rawEntryName.toString();
    if (!isContent(name)) continue;
    const [base, { crc, size, method }] = [win32.basename(name), entry.header];
    withinLimit('expandedBytes', (expanded += size), `${label}, unzipped,`);
    if (base === 'project.json' || base === 'sprite.json') withinLimit('projectJsonBytes', size, `${base} in ${label}`);
    if (base !== name && files.has(base)) continue;
    const form = lazy(() => ({ crc, size, compression: method, data: intact(label, () => entry.getCompressedData()) }));
    const known = earlier?.get(base);
    const file = known && isDeepStrictEqual(packed.get(known)?.(), form()) ? known : inflating(base, label);
    // A known file now draws on this archive, and lets go of the last.
    packed.set(file, form);
    files.set(base, file);
  }
  return files;
}

/** Node's own zlib is several times quicker at this than the zip library. */
function inflating(name: string, label: string): File {
  const file: File = lazy(() => {
    const { crc, size, compression, data } = packed.get(file)!();
    return intact(label, () => {
      const isDeflated = compression === DEFLATE && size > 0;
      const bytes = isDeflated ? inflateRawSync(data, { maxOutputLength: size }) : Buffer.from(data.subarray(0, size));
      if (crc32(bytes) !== crc) throw new Error(`${name} fails its checksum`);
      return bytes;
    });
  });
  return file;
}

/** Deflate streams that end in a flush can be laid end to end, and an empty one closes them. */
const deflated = remembered((part: Uint8Array) =>
  deflateRawSync(part, { level: 1, finishFlush: constants.Z_SYNC_FLUSH }),
);

const packParts = (parts: Uint8Array[]): Packed => ({
  crc: parts.reduce((crc, part) => crc32(part, crc), 0),
  size: parts.reduce((size, part) => size + part.length, 0),
  compression: DEFLATE,
  data: Buffer.concat([...parts.map(deflated), deflateRawSync('')]),
});

/** A file of several parts. Each is compressed once, however many files it goes into. */
export function joined(parts: Uint8Array[]): File {
  const file = lazy(() => Buffer.concat(parts));
  packed.set(file, () => packParts(parts));
  return file;
}

function pack(file: File): Packed {
  if (!packed.has(file))
    packed.set(
      file,
      lazy(() => packParts([file()])),
    );
  return packed.get(file)!();
}

/** The same files always give the same bytes. */
export function writeArchive(files: Iterable<[name: string, file: File]>): Uint8Array {
  const parts: Uint8Array[] = [];
  const zip = new Zip((error, part) => {
    if (error) throw error;
    parts.push(part);
  });
  for (const [filename, file] of files) {
    const { data, ...form } = pack(file);
    const entry: ZipInputFile = { filename, ...form, mtime: new Date(2020, 0, 1) };
    zip.add(entry);
    entry.ondata!(null, data as Buffer<ArrayBuffer>, true);
  }
  zip.end();
  return Buffer.concat(parts);
}
