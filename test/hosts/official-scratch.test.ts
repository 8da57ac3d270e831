import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { tempFolder } from '../support/folders.ts';
import { cli } from '../support/gandi.ts';
import { startScratchEditor } from './support/scratch-editor.ts';

const editor = await startScratchEditor();
afterAll(editor.close);

test.each([
  ['catch-the-apples', 'Basket'],
  ['platformer', 'Player'],
  ['meteors', 'Cannon'],
])('the packed %s opens in the Scratch editor, shows its blocks and plays', async (example, sprite) => {
  const folder = tempFolder();
  cli(folder).json('pack', resolve('examples', example), 'game.sb3');
  const page = await editor.open(readFileSync(join(folder, 'game.sb3')));
  const errors: Error[] = [];
  page.on('pageerror', (error) => errors.push(error));

  await page.evaluate(`window.sprite = vm.runtime.getSpriteTargetByName('${sprite}'); vm.setEditingTarget(sprite.id)`);
  await page.waitForFunction(
    `sprite.blocks.getScripts().every((id) => document.querySelector('[data-id="' + CSS.escape(id) + '"]'))`,
  );
  await page.evaluate('vm.greenFlag()');
  await page.waitForFunction('vm.runtime.threads.length > 0 && sprite.y < 0');
  const startX = await page.evaluate('sprite.x');
  await page.evaluate(`vm.postIOData('keyboard', { key: 'ArrowRight', isDown: true })`);
  await page.waitForFunction(`sprite.x > ${startX} + 30`);
  expect(errors).toEqual([]);
  await page.close();
});
