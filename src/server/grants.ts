// What the person has allowed each site. The site keeps its credential, and we keep only a hash.
import { join } from 'node:path';
import { bridgeFolder } from '../editor/bridge/address.ts';
import type { Rights } from '../editor/link.ts';
import { readState } from '../workspace/state.ts';
import { hashOf, inTurn, newSecret, writePrivate } from './secrets.ts';

export interface Grant {
  id: string;
  origin: string;
  rights: Rights;
  grantedAt: string;
  hash: string;
}

export class Grants {
  readonly #file: string;

  constructor(private readonly config: string) {
    this.#file = join(bridgeFolder(config), 'grants.json');
  }

  all(): Grant[] {
    return readState<Grant[]>(this.#file) ?? [];
  }

  /** A credential counts only at the origin that it was given to. */
  find(origin: string, credential: string): Grant | undefined {
    const hash = hashOf(credential);
    return this.all().find((grant) => grant.hash === hash && grant.origin === origin);
  }

  /** Gives the new credential. Only the consent page calls this. */
  async add(origin: string, rights: Rights): Promise<string> {
    const credential = newSecret();
    const id = newSecret().slice(0, 8);
    const grant = { id, origin, rights, grantedAt: new Date().toISOString(), hash: hashOf(credential) };
    await inTurn(this.config, () => writePrivate(this.#file, [...this.all(), grant]));
    return credential;
  }

  /** Gives the grants that went. */
  remove(goes: (grant: Grant) => boolean): Promise<Grant[]> {
    return inTurn(this.config, async () => {
      const all = this.all();
      const kept = all.filter((grant) => !goes(grant));
      await writePrivate(this.#file, kept);
      return all.filter(goes);
    });
  }
}
