import { afterAll, expect, test } from 'vitest';
import { APPLES, under } from '../support/apples.ts';
import { tempFolder } from '../support/folders.ts';
import { agentIn } from '../support/tools.ts';
import { startScratchEditor } from './support/scratch-editor.ts';
import { openInTurboWarp } from './support/turbowarp-stand-in.ts';

const browser = await startScratchEditor();
afterAll(browser.close);

test("edits are made in place in TurboWarp's VM, while its compiled scripts run", async () => {
  const folder = tempFolder(under('game', APPLES));
  const agent = agentIn(folder, { port: browser.port });
  await agent('pack', { path: 'game', output: 'game.sb3' });
  const page = await openInTurboWarp(browser, `${folder}/game.sb3`);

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
