// Secrets, and the files in the configuration folder that only their user may read.
import { createHash, randomBytes } from 'node:crypto';
import { mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { bridgeFolder } from '../editor/bridge/address.ts';
import { withLock } from '../workspace/lock.ts';
import { readState, writeState } from '../workspace/state.ts';

/** 48 hex digits. */
export const newSecret = (): string => randomBytes(24).toString('hex');

export const hashOf = (secret: string): string => createHash('sha256').update(secret).digest('hex');

/** Hashes are compared, so the time that it takes tells nothing of the secret. */
export const isSecret = (given: string | null | undefined, secret: string): boolean =>
  hashOf(given ?? '') === hashOf(secret);

export function privateFolder(folder: string): string {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  return folder;
}

export function writePrivate(file: string, state: unknown): Promise<void> {
  privateFolder(dirname(file));
  return writeState(file, state, { mode: 0o600 });
}

/** Runs `work` as the only writer of the bridge's files. */
export const inTurn = <Result>(config: string, work: () => Promise<Result>): Promise<Result> =>
  withLock(privateFolder(bridgeFolder(config)), work);

/** A secret that is the same after a restart, until it is renewed or its file is deleted. */
export function lastingSecret(config: string, name: string, renew = false): Promise<string> {
  const file = join(bridgeFolder(config), `${name}.json`);
  return inTurn(config, async () => {
    if (renew || !readState<string>(file)) await writePrivate(file, newSecret());
    return readState<string>(file)!;
  });
}
