import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { storedByFormat1 } from '../support/stored.ts';
import { personIn, STORES } from '../support/tools.ts';

const GREET = 'sprites/Basket/extras/greet.js';

function contentOf(archive: string) {
  const { 'project.json': json, ...assets } = unzipSync(readFileSync(archive));
  return { json: JSON.parse(strFromU8(json)), assets };
}

test('the folder packs into the project that it did then', async () => {
  const folder = storedByFormat1();
  await personIn(folder)('pack', { path: 'game', output: 'today.sb3' });
  expect(contentOf(join(folder, 'today.sb3'))).toEqual(contentOf(join(folder, 'packed.sb3')));
});

test('the scenarios pass', async () => {
  expect(await personIn(storedByFormat1())('test', { path: 'game', seeds: 2 })).toMatchObject({
    passed: true,
    total: 7,
  });
});

test('the open project is still open', async () => {
  expect((await personIn(storedByFormat1())('status')).text).toContain('game.sb3');
});

describe.each(STORES)('in %s', (path) => {
  test('scripts are on the pages where they were written', async () => {
    const { content } = await personIn(storedByFormat1())('read', { path, file: GREET });
    expect(content).toMatch(/Said once[^]*function greet[^]*Not too long[^]*Hello /);
  });

  test('the paused run goes on, with the key that was queued', async () => {
    const { totalFrames, said } = await personIn(storedByFormat1())('run', { path, greenFlag: false, frames: 2 });
    expect(totalFrames).toBe(22);
    expect(JSON.stringify(said)).toContain('Hello you');
  });

  test('every turn can be taken back', async () => {
    const person = personIn(storedByFormat1());
    await person('undo', { path });
    expect((await person('read', { path, file: GREET })).content).toContain('Hi ');
    for (let turn = 5; turn > 0; turn--) expect((await person('undo', { path })).undone).toBe(turn);
    expect(await person('inspect', { path })).toMatchObject({ sprites: 2, scripts: 7, blocks: 47 });
  });
});
