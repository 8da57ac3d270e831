import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { APPLES } from '../support/apples.ts';
import { writeFiles } from '../support/folders.ts';
import { gameAt } from '../support/tools.ts';

const withPage = (page: string, manifest: object = {}) =>
  gameAt('game', {
    ...APPLES,
    'sprites/Basket/main.js': page,
    'gandi.json': JSON.stringify({ format: 2, ...manifest }),
  });

const EXTENDED = 'onFlag(() => { block("magic_spell", {}); });';
const RETURNING = 'function twice(n) { return n * 2; }\nonFlag(() => { say(twice(2)); });';

test('a page has its title as text, and keeps cloud variables in the browser', async () => {
  const { agent, folder } = await gameAt('game');
  await agent('export', { output: 'out/game.html', title: '</title></script><b>' });
  const html = readFileSync(join(folder, 'out/game.html'), 'utf8');
  expect(html).toContain('<title>&lt;/title&gt;&lt;/script&gt;&lt;b&gt;</title>');
  expect(html).not.toContain('</script><b>');
  expect(html).toContain('addCloudProvider(new Scaffolding.Cloud.LocalStorageProvider');
  expect(html).not.toContain('clouddata.turbowarp');
});

test.each(['index.html', 'site.zip'])("the person's own %s is kept, and an earlier export is not", async (output) => {
  const { agent, folder } = await gameAt('game');
  writeFiles(folder, { [output]: 'mine' });
  const { replaced } = await agent('export', { output });
  expect(readFileSync(join(folder, replaced), 'utf8')).toBe('mine');
  expect((await agent('export', { output, title: 'Again' })).replaced).toBeUndefined();
});

test('a zip holds the page, the player and the project', async () => {
  const { agent, folder } = await gameAt('game.sb3');
  await agent('export', { output: 'game.zip' });
  const names = Object.keys(unzipSync(readFileSync(join(folder, 'game.zip'))));
  expect(names).toEqual(expect.arrayContaining(['index.html', 'script.js', 'assets/project.json']));
});

test.each([
  [{ output: 'out.html' }, 'https://example.invalid/magic.js', false],
  [{ output: 'out.html' }, 'data:text/javascript,', true],
  [{ output: 'out.sb3', for: 'turbowarp' }, 'https://example.invalid/magic.js', true],
  [{ output: 'out.sb3', for: 'turbowarp' }, undefined, false],
  [{ output: 'out.sb3', for: 'gandi' }, 'data:text/javascript,', false],
  [{ output: 'out.sb3', for: 'scratch' }, 'data:text/javascript,', false],
])('%j names an extension at %s, and writes: %s', async (options, magic, writes) => {
  const { agent, folder } = await withPage(EXTENDED, { extensions: ['magic'], extra: { extensionURLs: { magic } } });
  const { text, failure } = await agent('export', options);
  expect(text).toContain('the extension "magic"');
  expect([!failure, existsSync(join(folder, options.output))]).toEqual([writes, writes]);
});

test('return blocks are translated for Gandi and back, and their source is built for Scratch', async () => {
  const { agent, folder } = await withPage(RETURNING, { editor: 'turbowarp' });
  const jsonIn = (file: string) => Buffer.from(unzipSync(readFileSync(join(folder, file)))['project.json']!).toString();
  await agent('export', { output: 'gandi.sb3', for: 'gandi' });
  expect(jsonIn('gandi.sb3')).toMatch(/"RETURN".*procedures_call_with_return/);
  await agent('export', { path: 'gandi.sb3', output: 'turbowarp.sb3', for: 'turbowarp' });
  expect(jsonIn('turbowarp.sb3')).toContain('"return":"1"');
  expect(jsonIn('turbowarp.sb3')).not.toMatch(/"RETURN"|procedures_call_with_return/);
  await agent('export', { output: 'scratch.sb3', for: 'scratch' });
  expect(jsonIn('scratch.sb3')).toContain('"twice result"');
  expect(jsonIn('scratch.sb3')).not.toContain('procedures_return');
  const loose = 'onFlag(() => { block("procedures_return", { VALUE: 1 }); });';
  await agent('write', { file: 'sprites/Basket/more.js', content: loose });
  const { text, failure } = await agent('export', { output: 'other.sb3', for: 'scratch' });
  expect(failure).toContain('nothing was written');
  expect(text).toContain('"Basket" uses "procedures_return", which Scratch cannot run.');
});

test.each([
  [{ output: 'game.exe' }, 'no known kind'],
  [{ output: 'game.sb3' }, 'the project itself'],
  [{ output: 'game.html', for: 'gandi' }, 'goes with an .sb3'],
  [{ output: '../game.html' }, 'outside the working folder'],
])('%j is refused', async (options, message) => {
  const { agent } = await gameAt('game.sb3');
  await expect(agent('export', options)).rejects.toThrow(message);
});
