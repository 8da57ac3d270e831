import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { under } from '../support/apples.ts';
import { AFTER_EVERY_CONTROL, CONTROLS } from '../support/controls.ts';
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

test("a real mouse on Scratch's full-screen stage drags and scrolls as a run's does", async () => {
  const folder = tempFolder(under('game', CONTROLS));
  cli(folder).json('pack', 'game', 'game.sb3');
  const page = await editor.open(readFileSync(join(folder, 'game.sb3')));
  await page.getByAltText('Enter full screen mode').click();
  const canvas = page.locator('[class*="stage_stage_"] canvas').first();
  await expect.poll(async () => (await canvas.boundingBox())!.width).toBeGreaterThan(480);
  const { x, y, width } = (await canvas.boundingBox())!;
  const moveTo = (right: number, up: number) =>
    page.mouse.move(x + ((240 + right) * width) / 480, y + ((180 - up) * width) / 480, { steps: 3 });
  await moveTo(10, 5);
  await page.mouse.down();
  await moveTo(110, -45);
  await page.mouse.up();
  await page.mouse.wheel(0, -100);
  const valueOf = (name: string) => `String(vm.runtime.targets[0].lookupVariableByNameAndType('${name}').value)`;
  const [stage, box] = AFTER_EVERY_CONTROL.targets;
  await page.waitForFunction(`${valueOf('zoom')} === '${stage.variables.zoom}'`);
  expect(await page.evaluate(valueOf('clicks'))).toBe(stage.variables.clicks);
  expect(
    await page.evaluate(`Math.hypot(vm.runtime.targets[1].x - ${box.x}, vm.runtime.targets[1].y - ${box.y})`),
  ).toBeLessThan(2);
  await page.close();
});
