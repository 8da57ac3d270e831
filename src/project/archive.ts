import { win32 } from 'node:path';
import { crc32, deflateRawSync, inflateRawSync } from 'node:zlib';
import AdmZip from 'adm-zip';
import { Zip, type ZipInputFile } from 'fflate';
import { GandiError } from '../base/errors.ts';
import { lazy, type Lazy } from '../base/lazy.ts';
import { withinLimit } from './limits.ts';

const startsWith = (bytes: Uint8Array, text: string) =>
  Buffer.from(bytes.subarray(0, text.length)).toString('latin1') === text;

const DEFLATE = 8;

/** Each file as a zip holds it, so that saving compresses only what has changed. */
const packed = new WeakMap<Lazy<Uint8Array>, Lazy<{ crc: number; size: number; deflated: Buffer }>>();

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
  const intact = <Result>(read: () => Result) => {
    try {
      return read();
    } catch (cause) {
      throw damaged(label, cause);
    }
  };
  const zip = intact(() => new AdmZip(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length), { noSort: true }));
  withinLimit('archiveEntries', zip.getEntryCount(), `The number of files in ${label}`);
  const files = new Map<string, Lazy<Uint8Array>>();
  let expanded = 0;
  for (const entry of intact(() => zip.getEntries()).filter(({ entryName }) => isContent(entryName))) {
    const base = win32.basename(entry.entryName);
    withinLimit('expandedBytes', (expanded += entry.header.size), `${label}, unzipped,`);
    if (base === 'project.json') withinLimit('projectJsonBytes', entry.header.size, `project.json in ${label}`);
    if (base !== entry.entryName && files.has(base)) continue;
    const file = lazy(() => intact(() => inflate(entry)));
    files.set(base, file);
    const { crc, size, method } = entry.header;
    if (method === DEFLATE)
      packed.set(
        file,
        lazy(() => ({ crc, size, deflated: intact(() => entry.getCompressedData()) })),
      );
  }
  return files;
}

/** Node's own zlib is several times quicker at this than the zip library. */
function inflate(entry: AdmZip.IZipEntry): Uint8Array {
  const { crc, size, method } = entry.header;
  const stored = entry.getCompressedData();
  const bytes =
    method === DEFLATE && size > 0 ? inflateRawSync(stored, { maxOutputLength: size }) : stored.subarray(0, size);
  if (crc32(bytes) !== crc) throw new Error(`${entry.entryName} fails its checksum`);
  return bytes;
}

function pack(file: Lazy<Uint8Array>) {
  if (!packed.has(file)) {
    const bytes = file();
    packed.set(
      file,
      lazy(() => ({ crc: crc32(bytes), size: bytes.length, deflated: deflateRawSync(bytes, { level: 1 }) })),
    );
  }
  return packed.get(file)!();
}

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
    entry.ondata!(null, deflated as Buffer<ArrayBuffer>, true);
  }
  zip.end();
  return Buffer.concat(parts);
}
