import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import { runCached } from './code-cache.ts';

/** Runs a bundle that lies beside the launcher, with the names that scripts/build.js has it expect. */
export function launch(bundle: string, purpose?: string): void {
  const url = new URL(bundle, import.meta.url);
  const __filename = fileURLToPath(url);
  runCached(__filename, { require: createRequire(url), __filename, bundleUrl: url.href }, purpose);
}
