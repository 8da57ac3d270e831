import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { GandiError } from '../base/errors.ts';
import { readState, writeState } from './state.ts';

export interface Holder {
  client: string;
  /** In milliseconds since 1970. Each of the holder's changes puts it off. */
  expires: number;
}

export interface Claim {
  client: string;
  idleMs: number;
  /** Take it even from someone who holds it. */
  force?: boolean;
}

/** The right to be a project's only editor. Whoever changes it holds the project's lock. */
export class Lease {
  readonly #file: string;

  constructor(stateFolder: string) {
    this.#file = join(stateFolder, 'lease.json');
  }

  holder(): Holder | undefined {
    const holder = readState<Holder>(this.#file);
    return holder && holder.expires > Date.now() ? holder : undefined;
  }

  async take(claim: Claim): Promise<void> {
    this.#refuseIfTheirs(claim);
    await writeState(this.#file, { client: claim.client, expires: Date.now() + claim.idleMs } satisfies Holder, {
      fsync: false,
    });
  }

  release(claim: Claim): void {
    this.#refuseIfTheirs(claim);
    rmSync(this.#file, { force: true });
  }

  /** Before a change. While nobody holds the lease, everyone may edit. */
  async admit(claim: Claim): Promise<void> {
    if (this.holder()) await this.take(claim);
  }

  #refuseIfTheirs({ client, force }: Claim): void {
    const holder = this.holder();
    if (!holder || holder.client === client || force) return;
    const seconds = Math.ceil((holder.expires - Date.now()) / 1000);
    throw new GandiError(
      'E_LEASE',
      `${JSON.stringify(holder.client)} holds the editing lease, so nothing was changed. It ends in ${seconds} s if they stay idle. Wait, or pass force.`,
      { holder: holder.client, seconds },
    );
  }
}
