// Extension code by its hash and by its address. It is kept in the user's configuration folder, never in a project.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeAtomically } from '../../workspace/state.ts';

export const sha256 = (data: Uint8Array | string): string => createHash('sha256').update(data).digest('hex');

/** Code that a project holds itself has an address that is its whole text. */
export const showAddress = (address: string): string =>
  address.startsWith('data:') ? 'inside the project' : `at ${JSON.stringify(address.slice(0, 300))}`;

const contentOf = (path: string) => (existsSync(path) ? readFileSync(path) : undefined);

export class KeptCode {
  readonly #folder: string;

  /** `approved` is what a person has allowed to run anywhere, and `fetched` all that was downloaded. */
  constructor(configFolder: string, kind: 'approved' | 'fetched') {
    this.#folder = join(configFolder, `${kind}-extensions`, 'v1');
  }

  has = (code: Uint8Array): boolean => this.withHash(sha256(code)) !== undefined;

  withHash(hash: string): Uint8Array | undefined {
    const code = contentOf(join(this.#folder, `${hash}.js`));
    return code && sha256(code) === hash ? code : undefined;
  }

  /** The code that was last kept for an address. */
  at(address: string): Uint8Array | undefined {
    const hash = contentOf(this.#pointer(address))?.toString();
    return hash === undefined ? undefined : this.withHash(hash);
  }

  async keep(address: string, code: Uint8Array): Promise<void> {
    const hash = sha256(code);
    mkdirSync(this.#folder, { recursive: true });
    await writeAtomically(join(this.#folder, `${hash}.js`), code);
    await writeAtomically(this.#pointer(address), hash);
  }

  #pointer = (address: string) => join(this.#folder, `${sha256(address)}.address`);
}
