// Runs an extension's code in a page. The VM is handed the very bytes that were approved, and fetches nothing.
import { GandiError } from '../base/errors.ts';
import { loadedExtensions, type HasExtensions } from './describe-extension.ts';

export interface ExtensionCode {
  /** What the project calls its source. Without it, the project holds the code itself. */
  address?: string;
  base64: string;
}

export interface LoadsExtensions {
  runtime: HasExtensions;
  extensionManager: {
    loadExtensionURL(idOrUrl: string): Promise<unknown>;
    /** TurboWarp's. */
    securityManager?: { getSandboxMode: unknown; rewriteExtensionURL: unknown };
  };
}

const REGISTER_MS = 10_000;
/** A run swaps the global ones for its own. */
const [after, cancel] = [setTimeout.bind(globalThis), clearTimeout.bind(globalThis)];

/** Gives the ids of the extensions that the code registered. */
export async function runExtension(vm: LoadsExtensions, { address, base64 }: ExtensionCode): Promise<string[]> {
  const { securityManager } = vm.extensionManager;
  const source = `data:text/javascript;charset=utf-8;base64,${base64}`;
  const before = loadedExtensions(vm.runtime);
  const { getSandboxMode, rewriteExtensionURL } = securityManager ?? {};
  // In TurboWarp's sandbox a block answers in real time, and most extensions refuse to load there.
  // Gandi adds a query to the address, which after the # is no part of the code.
  Object.assign(securityManager ?? {}, {
    getSandboxMode: () => 'unsandboxed',
    rewriteExtensionURL: () => `${source}#`,
  });
  const done = new AbortController();
  const failed = new Promise<never>((_, reject) => {
    const timer = after(() => reject(`it registered nothing in ${REGISTER_MS / 1000} s`), REGISTER_MS);
    done.signal.onabort = () => cancel(timer);
    const isOurs = () => (document.currentScript as HTMLScriptElement | null)?.src.startsWith(source);
    addEventListener('error', ({ message }) => isOurs() && reject(message), done);
  });
  try {
    await Promise.race([vm.extensionManager.loadExtensionURL((securityManager && address) || source), failed]);
    const added = loadedExtensions(vm.runtime).filter((id) => !before.includes(id));
    if (added.length) return added;
    throw new Error('it added no blocks');
  } catch (cause) {
    // Until its script fails, TurboWarp waits for it, and loads no other extension and no project.
    for (const script of document.scripts) if (script.src.startsWith(source)) script.dispatchEvent(new Event('error'));
    throw new GandiError(
      'E_EXTENSION',
      `The extension's code ran and did not load (${String(Object(cause).message ?? cause).slice(0, 300)}). If it was written for another editor, install it there and play it with runner "host-stage".`,
      { began: true },
    );
  } finally {
    done.abort();
    Object.assign(securityManager ?? {}, { getSandboxMode, rewriteExtensionURL });
  }
}
