// .gandi/ holds what is local to one computer: locks, history and the last run.
import { chmodSync, existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { GandiError } from '../base/errors.ts';
import { beforeWriting } from './write-limit.ts';

export const STATE_FOLDER = '.gandi';
const STATE_VERSION = 1;

/** From the nearest .gandi/ down to `folder`. Empty if it is in none. */
function descentTo(folder: string): string[] {
  const descent = [folder];
  while (basename(descent[0]!) !== STATE_FOLDER) {
    if (dirname(descent[0]!) === descent[0]) return [];
    descent.unshift(dirname(descent[0]!));
  }
  return descent;
}

/** A .gandi/ may come with someone else's project, and what is written or tidied through a link lands anywhere. */
function refuseLinksIn(folder: string): void {
  const link = existsSync(folder) && readdirSync(folder, { withFileTypes: true }).find((it) => it.isSymbolicLink());
  if (!link) return;
  throw new GandiError('E_FILE', `${join(folder, link.name)} is a link, and gandi-studio makes none there. Delete it.`);
}

/** Creates a folder in or at a .gandi/, which tells git to ignore it. */
export function makeStateFolder(folder: string): void {
  beforeWriting(folder);
  const descent = descentTo(folder);
  descent.forEach(refuseLinksIn);
  if (mkdirSync(folder, { recursive: true }) && descent[0]) writeFileSync(join(descent[0], '.gitignore'), '*\n');
}

interface Writing {
  fsync?: boolean;
  mode?: number;
}

export async function writeAtomically(
  path: string,
  data: string | Uint8Array,
  { fsync = true, mode }: Writing = {},
): Promise<void> {
  const { default: writeFile } = await import('write-file-atomic');
  // The library's own write takes a part for the whole when the disk fills, so we fill its temporary file.
  const tmpfileCreated = (temporary: string) => {
    // It is read-only if the file is. The library sets that mode again afterwards.
    if (!(statSync(temporary).mode & 0o200)) chmodSync(temporary, 0o600);
    writeFileSync(temporary, data);
  };
  writeFile.sync(path, '', { fsync, mode, tmpfileCreated });
}

export function readState<State>(path: string): State | undefined {
  if (!existsSync(path)) return undefined;
  let saved: { version: number; state: State };
  try {
    saved = JSON.parse(readFileSync(path, 'utf8')) as typeof saved;
  } catch (cause) {
    throw new GandiError(
      'E_FILE',
      `${path} cannot be read (${(cause as Error).message}). Delete it; it holds no part of the game.`,
    );
  }
  if (saved?.version !== STATE_VERSION) {
    throw new GandiError('E_FILE', `${path} was written by a newer gandi-studio. Upgrade, or delete that file.`);
  }
  return saved.state;
}

export async function writeState(path: string, state: unknown, options?: Writing): Promise<void> {
  makeStateFolder(dirname(path));
  await writeAtomically(path, JSON.stringify({ version: STATE_VERSION, state }), options);
}
