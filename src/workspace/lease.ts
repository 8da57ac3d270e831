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

/** Where a lease is noted. */
export interface LeaseBook {
  /** Otherwise everyone may edit while nobody holds it. */
  takenByEditing?: true;
  read(): Holder | undefined;
  write(holder: Holder | undefined): Promise<void>;
}

export function leaseFile(stateFolder: string): LeaseBook {
  const file = join(stateFolder, 'lease.json');
  return {
    read: () => readState<Holder>(file),
    write: async (holder) => (holder ? writeState(file, holder, { fsync: false }) : rmSync(file, { force: true })),
  };
}

/** The right to be a project's only editor. Whoever changes it holds the project's lock. */
export class Lease {
  constructor(private readonly book: LeaseBook) {}

  holder(): Holder | undefined {
    const holder = this.book.read();
    return holder && holder.expires > Date.now() ? holder : undefined;
  }

  async take(claim: Claim): Promise<void> {
    this.#refuseIfTheirs(claim);
    await this.book.write({ client: claim.client, expires: Date.now() + claim.idleMs });
  }

  async release(claim: Claim): Promise<void> {
    this.#refuseIfTheirs(claim);
    await this.book.write(undefined);
  }

  /** Before a change. */
  async admit(claim: Claim): Promise<void> {
    if (this.book.takenByEditing || this.holder()) await this.take(claim);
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
