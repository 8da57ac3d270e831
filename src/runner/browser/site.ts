// The page and the project's files. No server is involved: the browser's requests are answered as they are made.
import type { Page, Route } from 'playwright-core';
import { dependencyFile, packageFile } from '../../base/package.ts';
import type { Project } from '../../project/model.ts';
import type { ExtensionCode } from '../../vm/run-extension.ts';
import { PATHS } from './protocol.ts';

/** A name that is reserved, so that it is nobody's. */
export const ORIGIN = 'https://player.invalid';

const HTML =
  '<!doctype html><meta charset="utf-8"><body><script src="/page.js"></script><script src="/player.js"></script>';

/** A page may share memory with its workers only under these. */
const ISOLATED = { 'cross-origin-opener-policy': 'same-origin', 'cross-origin-embedder-policy': 'credentialless' };

type Answer = Parameters<Route['fulfill']>[0];

function filesOf({ json, assets }: Project, extensions: ExtensionCode[]): Map<string, () => Answer> {
  const player = '@turbowarp/packager/dist/scaffolding/scaffolding-min.js';
  return new Map<string, () => Answer>([
    ['/', () => ({ body: HTML, contentType: 'text/html', headers: ISOLATED })],
    ['/page.js', () => ({ path: packageFile('dist', 'page.js') })],
    ['/player.js', () => ({ path: dependencyFile(player) })],
    [PATHS.project, () => ({ json })],
    [PATHS.extensions, () => ({ json: extensions })],
    [PATHS.assetNames, () => ({ json: [...assets.keys()] })],
    ...[...assets.values()].map((read, at) => [PATHS.asset(at), () => ({ body: Buffer.from(read()) })] as const),
  ]);
}

/** Serves `project` at `ORIGIN` from now on. `onError` hears of a file that cannot be read. */
export async function serve(
  page: Page,
  project: Project,
  extensions: ExtensionCode[],
  onError: (error: unknown) => void,
): Promise<void> {
  const files = filesOf(project, extensions);
  await page.unrouteAll();
  await page.route(`${ORIGIN}/**`, async (route) => {
    try {
      await route.fulfill(files.get(new URL(route.request().url()).pathname)?.() ?? { status: 404 });
    } catch (error) {
      onError(error);
    }
  });
}
