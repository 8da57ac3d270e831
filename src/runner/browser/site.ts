// The page and the project's files. No server is involved: the browser's requests are answered as they are made.
import { readFileSync } from 'node:fs';
import type { Page, Route } from 'playwright-core';
import { lazy } from '../../base/lazy.ts';
import { dependencyFile, packageFile } from '../../base/package.ts';
import type { Project } from '../../project/model.ts';
import type { Extension } from '../host.ts';
import { PATHS } from './protocol.ts';

/** Names that are reserved, so that they are nobody's. */
export const ORIGIN = 'https://player.invalid';
export const frameOrigin = (number: number): string => `https://run${number}.player.invalid`;

/**
 * Runs in the window's own page. A player is in a sandboxed frame of another origin. So it can open no window, dialog,
 * download or other program, cannot leave for another address, and has no right to any device.
 */
export const addFrame = (src: string): Promise<void> =>
  new Promise((resolve) => {
    const frame = Object.assign(document.createElement('iframe'), { src, onload: () => resolve() });
    frame.sandbox.add('allow-scripts', 'allow-same-origin');
    frame.allow = "cross-origin-isolated; gamepad 'none'";
    frame.style.cssText = 'position:fixed;inset:0;border:0;width:100vw;height:100vh';
    document.body.append(frame);
  });

/** From one address, the scripts are compiled once for all frames. */
const PLAYER = `<!doctype html><meta charset="utf-8"><body>
<script crossorigin src="${ORIGIN}/page.js"></script><script crossorigin src="${ORIGIN}/player.js"></script>`;

/** A page may share memory with its workers only under these. */
const ISOLATED = {
  'cross-origin-opener-policy': 'same-origin',
  'cross-origin-embedder-policy': 'credentialless',
  'cross-origin-resource-policy': 'same-site',
};

type Answer = Parameters<Route['fulfill']>[0];

const html = (body: string, headers?: object): Answer => ({
  body,
  contentType: 'text/html',
  headers: { ...ISOLATED, ...headers },
});
const script = (path: () => string) =>
  lazy(() => ({
    body: readFileSync(path()),
    contentType: 'text/javascript',
    headers: { 'access-control-allow-origin': '*' },
  }));

const OWN_FILES = new Map<string, () => Answer>([
  ['/', () => html('<!doctype html><body>', { 'content-security-policy': 'frame-src https://*.player.invalid' })],
  ['/page.js', script(() => packageFile('dist', 'page.js'))],
  ['/search.js', script(() => packageFile('dist', 'search.js'))],
  ['/player.js', script(() => dependencyFile('@turbowarp/packager/dist/scaffolding/scaffolding-min.js'))],
]);

export type ProjectFiles = Map<string, () => Answer>;

export const filesOf = ({ json, assets }: Project, extensions: readonly Extension[]): ProjectFiles =>
  new Map<string, () => Answer>([
    [PATHS.project, () => ({ json })],
    [PATHS.extensions, () => ({ json: extensions })],
    [PATHS.assetNames, () => ({ json: [...assets.keys()] })],
    ...[...assets.values()].map((read, at) => [PATHS.asset(at), () => ({ body: Buffer.from(read()) })] as const),
  ]);

/** Serves the window's page at `ORIGIN`, and to its frames the player and what `files` gives. `onError` hears of a file that cannot be read. */
export async function serve(
  page: Page,
  files: () => ProjectFiles | undefined,
  onError: (error: unknown) => void,
): Promise<void> {
  await page.route(/^https:\/\/(run\d+\.)?player\.invalid\//, async (route) => {
    const { origin, pathname } = new URL(route.request().url());
    try {
      const isPlayer = origin !== ORIGIN && ['/', PATHS.attempt].includes(pathname);
      const file = (origin === ORIGIN ? OWN_FILES : files())?.get(pathname);
      const answer = isPlayer ? html(PLAYER) : (file?.() ?? { status: 404 });
      // The page may have been closed meanwhile.
      await route.fulfill(answer).catch(() => {});
    } catch (error) {
      onError(error);
    }
  });
}
