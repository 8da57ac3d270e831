import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { contentsOf } from '../support/folders.ts';
import { rewrittenFromFormat1, storedByFormat1 } from '../support/stored.ts';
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

describe('pages that must be rewritten', () => {
  const [CAT, DOG] = ['sprites/Cat/main.js', 'sprites/Dog/main.js'];

  test('give the same project, and reading them writes nothing', async () => {
    const folder = rewrittenFromFormat1();
    const [person, stored] = [personIn(folder), contentsOf(join(folder, 'game'))];
    await person('pack', { path: 'game', output: 'today.sb3' });
    expect(contentOf(join(folder, 'today.sb3'))).toEqual(contentOf(join(folder, 'packed.sb3')));
    expect((await person('read', { path: 'game', file: CAT })).content).toContain('Number(word) + 2');
    expect((await person('verify', { path: 'game' })).text).toContain('This folder has format 1');
    expect(contentsOf(join(folder, 'game'))).toEqual(stored);
  });

  test('are written with the first change, and undo brings back the very bytes', async () => {
    const folder = rewrittenFromFormat1();
    const [person, game] = [personIn(folder), join(folder, 'game')];
    const stored = contentsOf(game);
    const { text } = await person('write', { path: 'game', file: 'sprites/Dog/notes.js', content: ';' });
    expect(text).toMatch(/now has format 2.*sprites\/Cat\/main\.js/);
    expect(contentsOf(game)).toMatchObject({
      'gandi.json': expect.stringContaining('"format": 2'),
      [CAT]: 'onFlag(() => { say(Number(word) + 2); }); // sum\n',
      [DOG]: 'onFlag(() => { n = "true"; });\n',
    });
    await personIn(folder)('pack', { path: 'game', output: 'today.sb3' });
    expect(contentOf(join(folder, 'today.sb3'))).toEqual(contentOf(join(folder, 'packed.sb3')));
    await person('undo', { path: 'game' });
    expect(contentsOf(game)).toEqual(stored);
  });

  describe.each(STORES)('in %s', (path) => {
    test('an old turn is taken back from under later ones, with its meaning', async () => {
      const person = personIn(rewrittenFromFormat1());
      await person('write', { path, file: DOG, content: 'onFlag(() => { hide(); });' });
      expect(await person('undo', { path, turn: 2 })).toMatchObject({ undone: 2, skipped: [] });
      expect((await person('read', { path, file: CAT })).content).toContain('Number(word) + 1');
      expect((await person('read', { path, file: DOG })).content).toContain('hide()');
    });

    test('all old turns are taken back in a row', async () => {
      const folder = rewrittenFromFormat1();
      const person = personIn(folder);
      for (const turn of [3, 2, 1]) expect(await person('undo', { path })).toMatchObject({ undone: turn, skipped: [] });
      await person('pack', { path, output: 'today.sb3' });
      expect(contentOf(join(folder, 'today.sb3'))).toEqual(contentOf(join(folder, 'first.sb3')));
    });
  });
});
