// A project folder as people change it, with a file manager, sed and git.
import { cpSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { APPLES } from '../support/apples.ts';
import { contentsOf, writeFiles } from '../support/folders.ts';
import { agentIn, gameAt } from '../support/tools.ts';

const STAGE = 'stage/main.js';

async function game() {
  const { agent, folder } = await gameAt('game');
  const root = join(folder, 'game');
  return {
    agent,
    root,
    /** One that was at work before the change, and one that comes after it. */
    clients: [agent, (name: string, input = {}) => agentIn(folder)(name, { path: 'game', ...input })],
    rewrite: (file: string, change: (text: string) => string) =>
      writeFiles(root, { [file]: change(contentsOf(root)[file]) }),
    packing: () => agent('pack', { output: 'game.sb3' }),
  };
}

test("a renamed list's items are told of, outlast other edits, and come back with its entry", async () => {
  const { agent, rewrite, packing } = await game();
  await agent('variable', { action: 'create', name: 'cells', value: Array.from({ length: 200 }, (_, at) => at) });
  rewrite(STAGE, (text) => text.replaceAll('cells', 'grid'));
  await expect(packing()).rejects.toThrow('the 200 items of "cells" would be lost');
  await agent('variable', { action: 'create', name: 'lives' });
  rewrite('stage/variables.json', (text) => text.replace('"cells"', '"grid"'));
  expect((await agent('inspect')).targets[0].lists).toEqual([{ name: 'grid', length: 200 }]);
});

test('a sprite that was moved out of its place is told of', async () => {
  const { agent, root, packing } = await game();
  await agent('sprite', { action: 'duplicate', target: 'Basket', name: 'Bowl' });
  cpSync(join(root, 'sprites/Bowl'), join(root, 'sprites/dishes/Bowl'), { recursive: true });
  rmSync(join(root, 'sprites/Bowl'), { recursive: true });
  await expect(packing()).rejects.toThrow(
    /sprites\/dishes\/Bowl: error: This is no sprite[^]*There is no sprites\/Bowl\//,
  );
});

test('a monitor stays with its variable when variables.json goes', async () => {
  const { agent, clients, root } = await game();
  writeFiles(root, {
    'stage/variables.json': '{ "variables": [{ "name": "score", "id": "from-an-editor" }] }',
  });
  await agent('variable', { action: 'set', name: 'score', visible: true });
  expect(contentsOf(root)['gandi.json']).toContain('from-an-editor');
  rmSync(join(root, 'stage/variables.json'));
  for (const client of clients)
    expect((await client('assert', { condition: 'isShown(score)', frames: 1 })).passed).toBe(true);
});

test.each([STAGE, 'gandi.json'])('an unfinished merge in %s is named', async (file) => {
  const { agent, root } = await game();
  writeFiles(root, { [file]: '<<<<<<< HEAD\n{}\n=======\n{ }\n>>>>>>> other\n' });
  expect((await agent('verify')).text).toContain('A git merge is unfinished');
});

test('a key that a merge has doubled is told of', async () => {
  const { root, packing } = await game();
  writeFiles(root, { 'sprites/Apple/sprite.json': '{\n"x": 1,\n"x": 2 }' });
  await expect(packing()).rejects.toThrow('sprite.json:3: error: "x" stands twice');
});

test("a renamed costume's entry is led to its own file, and not to another entry's", async () => {
  const { agent, root } = await game();
  await agent('costume', { target: 'Apple', name: 'apple2', svg: `${APPLES['sprites/Apple/costumes/apple.svg']} ` });
  renameSync(join(root, 'sprites/Apple/costumes/apple.svg'), join(root, 'sprites/Apple/costumes/red.svg'));
  const { text } = await agent('verify');
  expect(text).toContain('costumes/red.svg');
  expect(text).not.toContain('apple2.svg');
});
