// TurboWarp's editor cannot be installed. This is its real VM and renderer, under a stand-in for its interface.
import { readFileSync } from 'node:fs';
import type { Page } from 'playwright-core';
import { dependencyFile } from '../../../src/base/package.ts';
import type { startScratchEditor } from './scratch-editor.ts';

const STAND_IN = `(async (archive) => {
  const root = document.body.appendChild(document.createElement('div'));
  root.style = 'width: 320px; height: 240px';
  const player = new Scaffolding.Scaffolding();
  player.setup();
  player.appendTo(root);
  window.vm = player.vm;
  await vm.loadProject(Uint8Array.fromBase64(archive));
  vm.start();
  const saver = { props: { isShowingSaveable: false }, tryToAutoSave() {}, clearAutoSaveTimeout() {}, storeProject() {} };
  root._reactRootContainer = { _internalRoot: { current: { stateNode: saver } } };
})`;

/** A tab that has the .sb3 at `path` open. In the page, `vm` is its VM. */
export async function openInTurboWarp(
  { context, origin }: Awaited<ReturnType<typeof startScratchEditor>>,
  path: string,
): Promise<Page> {
  const page = await context.newPage();
  await page.route(`${origin}/turbowarp`, (route) => route.fulfill({ contentType: 'text/html', body: '<body>' }));
  await page.goto(`${origin}/turbowarp`);
  await page.addScriptTag({ path: dependencyFile('@turbowarp/packager/dist/scaffolding/scaffolding-full.js') });
  await page.evaluate(`${STAND_IN}('${readFileSync(path, 'base64')}')`);
  return page;
}
