import type { Page } from 'playwright-core';
import { expect } from 'vitest';
import { APPLES } from '../../support/apples.ts';

type Call = (tool: string, input?: object) => Promise<unknown>;

/** Where the editor has drawn each script of the sprite that it shows. */
const SCRIPT_BOXES = `editorVm.editingTarget.blocks.getScripts().map((id) => {
  const drawn = document.querySelector('[data-id="' + CSS.escape(id) + '"]');
  return drawn && drawn.getBoundingClientRect().toJSON();
})`;

/**
 * Builds catch-the-apples in the editor that `page` shows, whatever transport `call` reaches it by.
 * The editor's own VM and workspace are the judges. It leaves the game in `apples.sb3` too.
 */
export async function buildApples(call: Call, page: Page): Promise<void> {
  await call('new', { editor: true, empty: true });
  await call('write', { file: 'stage/main.js', content: APPLES['stage/main.js'] });
  for (const [file, content] of Object.entries(APPLES).slice(1)) await call('write', { file, content });

  expect(await page.evaluate('editorVm.runtime.targets.map((target) => target.getName())')).toEqual([
    'Stage',
    'Basket',
    'Apple',
  ]);
  expect(await page.evaluate('editorVm.editingTarget.getName()')).toBe('Apple');
  await page.waitForFunction(`${SCRIPT_BOXES}.every((box) => box?.height > 0)`);
  const boxes = await page.evaluate<DOMRect[]>(SCRIPT_BOXES);
  expect(boxes).toHaveLength(3);
  for (const [at, box] of boxes.slice(1).entries()) expect(box.top).toBeGreaterThan(boxes[at]!.bottom);
  // The third is a definition with a parameter, which this editor draws a little off its place in any project.
  expect(boxes[1]!.left).toBeCloseTo(boxes[0]!.left, -1);

  await call('save', { path: 'apples.sb3' });
  await call('verify', { path: 'apples.sb3' });
}
