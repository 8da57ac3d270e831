// The extension code that the person has approved. It is kept in their configuration folder, never in a project.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { GandiError } from '../../base/errors.ts';
import { extensionAddresses } from '../../project/extensions.ts';
import type { Project } from '../../project/model.ts';
import type { ExtensionCode } from '../../vm/run-extension.ts';
import { writeAtomically } from '../../workspace/state.ts';
import { extensionsOf } from '../foreign-code.ts';

export const sha256 = (data: Uint8Array | string): string => createHash('sha256').update(data).digest('hex');

export const codeToRun = (address: string, code: Uint8Array): ExtensionCode => ({
  address,
  base64: Buffer.from(code).toString('base64'),
});

/** Code that a project holds itself has an address that is its whole text. */
export const showAddress = (address: string): string =>
  address.startsWith('data:') ? 'inside the project' : `at ${JSON.stringify(address.slice(0, 300))}`;

const contentOf = (path: string) => (existsSync(path) ? readFileSync(path) : undefined);

export class ApprovedCode {
  readonly #folder: string;

  constructor(configFolder: string) {
    this.#folder = join(configFolder, 'approved-extensions', 'v1');
  }

  has = (code: Uint8Array): boolean => this.#code(sha256(code)) !== undefined;

  /** The code that was last approved at an address. */
  at(address: string): Uint8Array | undefined {
    const hash = contentOf(this.#pointer(address))?.toString();
    return hash === undefined ? undefined : this.#code(hash);
  }

  async keep(address: string, code: Uint8Array): Promise<void> {
    const hash = sha256(code);
    mkdirSync(this.#folder, { recursive: true });
    await writeAtomically(join(this.#folder, `${hash}.js`), code);
    await writeAtomically(this.#pointer(address), hash);
  }

  /** The code of the extensions whose blocks a project holds. One with no address is left for the runner to refuse. */
  neededBy(project: Project): ExtensionCode[] {
    const addresses = extensionAddresses(project);
    const needed = new Map<string, ExtensionCode>();
    for (const id of addresses.size ? extensionsOf(project).foreign : []) {
      const address = addresses.get(id);
      if (address === undefined) continue;
      const code = this.at(address);
      if (code) needed.set(address, codeToRun(address, code));
      else
        throw new GandiError(
          'E_APPROVAL',
          `This project uses the extension ${JSON.stringify(id)}, whose code ${showAddress(address)} has not been approved on this computer. Nothing was fetched or run. Call "extension" with this id and install, which asks the person.`,
          { extension: id },
        );
    }
    return [...needed.values()];
  }

  #pointer = (address: string) => join(this.#folder, `${sha256(address)}.address`);

  #code(hash: string): Uint8Array | undefined {
    const code = contentOf(join(this.#folder, `${hash}.js`));
    return code && sha256(code) === hash ? code : undefined;
  }
}
