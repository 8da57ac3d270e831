import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { admitScript } from '../../src/editor/extensions/script.ts';
import { nameBlocks } from '../../src/pages/extension-names.ts';
import { APPLES, under } from '../support/apples.ts';
import { tempFolder } from '../support/folders.ts';
import { cli } from '../support/gandi.ts';
import { mockMarket } from '../support/market.ts';
import { agentIn } from '../support/tools.ts';

test('with no editor and no project, a search finds the built-in extensions in either language', () => {
  const gandi = cli(tempFolder());
  expect(gandi.json('extensions', '音乐').extensions).toMatchObject([{ id: 'music', from: 'built-in' }]);
  expect(gandi('extension', 'pen').stdout).toContain('penDown()');
});

test('the market is asked for one exact id, and a miss is not called proof', async () => {
  const { marketUrl, requests } = await mockMarket({ 'some.tally': '' });
  const agent = agentIn(tempFolder(), { marketUrl });
  expect(await agent('extension', { id: 'some.tally' })).toMatchObject({
    title: 'Tally',
    publisher: 'Someone',
    version: '1.2.0',
  });
  await expect(agent('extension', { id: 'a?b' })).rejects.toMatchObject({
    code: 'E_NOT_FOUND',
    message: expect.stringContaining('no proof'),
  });
  await expect(agent('extension', { id: 'outage' })).rejects.toMatchObject({ code: 'E_NETWORK' });
  await agent('extension', { words: 'tally' });
  expect(requests).toEqual(['/extensions/some.tally', '/extensions/a%3Fb', '/extensions/outage']);
});

test.each([
  'import helper from "./helper.js";',
  'export default class {}',
  'console.log(import.meta.url);',
  '(async () => { await import("./late.js"); })();',
  'await start();',
])('%s is refused as a module, before anyone is asked', async (code) => {
  const agent = agentIn(tempFolder({ ...under('game', APPLES), 'x.js': code }), { allowNetwork: true });
  await expect(agent('extension', { id: 'x.js', install: true, path: 'game' })).rejects.toMatchObject({
    code: 'E_EXTENSION_MODULE',
  });
});

test('the word import in a text, a comment or a name is no module, and a web page is no script', () => {
  expect(() =>
    admitScript(Buffer.from('\ufeff// import x\nconst a = { import(b) { return "import(c)"; } }; a.import(1);')),
  ).not.toThrow();
  expect(() => admitScript(Buffer.from('<!doctype html><p>Sign in'))).toThrow(/not JavaScript/);
});

const extension = (id: string, title: string, ...opcodes: string[]) => ({
  id,
  title,
  blocks: opcodes.map((opcode) => ({ opcode: `${id}_${opcode}`, shape: 'stack' as const, text: opcode, args: [] })),
});

test("blocks are named after the extension's title, clear of other blocks, and keep their names", () => {
  const namesOf = (...given: Parameters<typeof nameBlocks>) => nameBlocks(...given).blocks.map(({ name }) => name);
  expect(namesOf(extension('sky173JSON', 'JSON', 'json_get', 'isValid'), [])).toEqual(['jsonGet', 'jsonIsValid']);
  expect(namesOf(extension('penP', 'Pen', 'down'), [])).toEqual(['penDownBlock']);
  expect(namesOf(extension('WitCatMouse', '高级鼠标', 'lock'), [])).toEqual(['witCatMouseLock']);
  const known = [nameBlocks(extension('a', 'Old', 'go'), [])];
  expect(namesOf(extension('a', 'New', 'go', 'stop'), known)).toEqual(['oldGo', 'newStop']);
  expect(namesOf(extension('b', 'Old', 'go'), known)).toEqual(['oldGoBlock']);
});

test('extensions.json lets a folder compile, check and list its blocks, and stays out of the .sb3', async () => {
  const folder = tempFolder(
    under('game', {
      'gandi.json': JSON.stringify({
        editor: 'turbowarp',
        extra: { extensionURLs: { fx: 'https://fx.invalid/fx.js' } },
      }),
      'extensions.json': JSON.stringify({
        format: 1,
        extensions: [nameBlocks(extension('fx', 'Effects', 'shake'), [])],
      }),
      'stage/main.js': 'onFlag(() => {\n  effectsShake();\n  block("fx_shak");\n});\n',
    }),
  );
  const agent = agentIn(folder);
  await agent('open', { path: 'game' });
  expect((await agent('blocks', { words: 'shake effects' })).text).toContain('effectsShake()');
  expect(await agent('verify')).toMatchObject({
    errors: [],
    warnings: [{ line: 3, message: expect.stringContaining('fx_shake') }],
  });
  await expect(agent('run', { runner: 'browser' })).rejects.toMatchObject({ code: 'E_APPROVAL' });

  await agent('save', { path: 'game.sb3' });
  expect(cli(folder)('read', 'game.sb3', 'stage/main.js').stdout).toContain('effectsShake();');
  const moved = tempFolder({ 'game.sb3': readFileSync(join(folder, 'game.sb3')) });
  expect((await agentIn(moved)('read', { path: 'game.sb3', file: 'stage/main.js' })).text).toContain(
    'block("fx_shake");',
  );
  await expect(
    agent('patch', { edits: [{ file: 'extensions.json', old: '"format":1', new: '"format":2' }] }),
  ).rejects.toThrow(/upgrade/);
});
