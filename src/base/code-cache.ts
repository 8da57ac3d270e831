// Compiling JavaScript is much of a short run, so V8's compiled code is kept for the next process.
import { lstatSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { Script } from 'node:vm';
import { crc32 } from 'node:zlib';

const KEPT_FILES = 48;
const CHECKSUM_BYTES = 4;

/** On the global object, since a launcher and the bundle that it loads each have a copy of this module. */
const unsaved = ((globalThis as { gandiUnsavedCode?: (() => void)[] }).gandiUnsavedCode ??= []);

/** A cache is only ever a short cut, so whatever goes wrong with one is passed over. */
function attempt<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

/** What is in it gets run, so it must be this user's alone. On Windows the temporary folder already is. */
function privateFolder(): string | undefined {
  const user = process.getuid?.();
  const folder = join(tmpdir(), `gandi-studio-cache-${user ?? 'user'}`);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const stats = lstatSync(folder);
  return stats.isDirectory() && (user === undefined || (stats.uid === user && !(stats.mode & 0o077)))
    ? folder
    : undefined;
}

/** V8 trusts what it is given, and would crash on a damaged file. */
function read(file: string): Buffer | undefined {
  const bytes = readFileSync(file);
  const code = bytes.subarray(CHECKSUM_BYTES);
  return bytes.readUInt32BE() === crc32(code) ? code : undefined;
}

function write(folder: string, name: string, code: Buffer): void {
  const checksum = Buffer.alloc(CHECKSUM_BYTES);
  checksum.writeUInt32BE(crc32(code));
  const draft = join(folder, `${name}.${process.pid}`);
  writeFileSync(draft, Buffer.concat([checksum, code]));
  renameSync(draft, join(folder, name));
  const files = readdirSync(folder).map((other) => ({ other, age: -statSync(join(folder, other)).mtimeMs }));
  for (const { other } of files.sort((a, b) => a.age - b.age).slice(KEPT_FILES)) rmSync(join(folder, other));
}

/**
 * Runs a file as the body of a function that is given `scope`.
 * A cache holds only the functions that had run when it was saved, so each `purpose` has its own.
 */
export function runCached(filename: string, scope: Record<string, unknown>, purpose = ''): void {
  const bytes = readFileSync(filename);
  const head = `(function (${Object.keys(scope).join()}) {`;
  const key = crc32(bytes, crc32(`${process.versions.v8} ${process.arch} ${purpose} ${head}`));
  const name = `${basename(filename)}-${bytes.length}-${key.toString(16)}`;
  const folder = attempt(privateFolder);
  const cachedData = folder === undefined ? undefined : attempt(() => read(join(folder, name)));
  const script = new Script(`${head}${bytes.toString()}\n})`, { filename, cachedData });
  if (folder && (!cachedData || script.cachedDataRejected))
    unsaved.push(() => write(folder, name, script.createCachedData()));
  (script.runInThisContext() as (...values: unknown[]) => void)(...Object.values(scope));
}

/** Call once this thread has done some typical work. */
export function saveCodeCaches(): void {
  for (const save of unsaved.splice(0)) attempt(save);
}
