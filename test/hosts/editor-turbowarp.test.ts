// TurboWarp's editor cannot be installed. This is its real VM and renderer, under a stand-in for its interface.
import { readFileSync } from 'node:fs';
import { afterAll, expect, test } from 'vitest';
import { dependencyFile } from '../../src/base/package.ts';
import { APPLES, under } from '../support/apples.ts';
import { tempFolder } from '../support/folders.ts';
import { agentIn } from '../support/tools.ts';
import { startScratchEditor } from './support/scratch-editor.ts';

const browser = await startScratchEditor();
afterAll(browser.close);

const STAND_IN = `(async (archive) => {
  const player = new Scaffolding.Scaffolding();
  player.setup();
  player.appendTo(document.body);
  window.vm = player.vm;
  await vm.loadProject(Uint8Array.fromBase64(archive));
  vm.start();
  const saver = { props: { isShowingSaveable: false }, tryToAutoSave() {}, clearAutoSaveTimeout() {}, storeProject() {} };
  document.body.firstElementChild._reactRootContainer = { _internalRoot: { current: { stateNode: saver } } };
})`;

test("edits are made in place in TurboWarp's VM, while its compiled scripts run", async () => {
  const folder = tempFolder(under('game', APPLES));
  const agent = agentIn(folder, { port: browser.port });
  await agent('pack', { path: 'game', output: 'game.sb3' });
  const page = await browser.context.newPage();
  await page.route(`${browser.origin}/turbowarp`, (route) =>
    route.fulfill({ contentType: 'text/html', body: '<body>' }),
  );
  await page.goto(`${browser.origin}/turbowarp`);
  await page.addScriptTag({ path: dependencyFile('@turbowarp/packager/dist/scaffolding/scaffolding-full.js') });
  await page.evaluate(`${STAND_IN}('${readFileSync(`${folder}/game.sb3`, 'base64')}')`);

  await agent('open', { path: 'editor' });
  expect((await agent('status')).editors).toMatchObject([{ kind: 'turbowarp', readOnly: null }]);
  const basket = `vm.runtime.getSpriteTargetByName('Basket')`;
  await page.evaluate(`vm.greenFlag(); window.steering = vm.runtime.threads.find((it) => it.target === ${basket}); 0`);
  await agent('sound', { target: 'Basket', name: 'beep' });
  await agent('sprite', { action: 'duplicate', target: 'Apple', name: 'Pear' });
  await agent('patch', {
    edits: [{ file: 'stage/main.js', old: '  score = 0;', new: 'score = 700; showVariable(score);' }],
  });
  expect(await page.evaluate('vm.runtime.threads.includes(steering) && steering.isCompiled')).toBe(true);

  await page.evaluate('vm.greenFlag()');
  await page.waitForFunction(`/score\\s*70\\d/.test(document.body.innerText)`);
  await page.evaluate('vm.stopAll()');
  await agent('verify', { path: 'game.sb3', live: true });
  await agent('save', { path: 'saved.sb3' });
  expect((await agent('verify', { path: 'saved.sb3' })).errors).toEqual([]);
  expect((await agent('inspect', { path: 'saved.sb3' })).targets).toMatchObject([
    { name: 'Stage' },
    { name: 'Apple' },
    { name: 'Basket', sounds: ['beep'] },
    { name: 'Pear' },
  ]);
});
