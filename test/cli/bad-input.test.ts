import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { strToU8, zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { APPLES, under } from '../support/apples.ts';
import { contentsOf, tempFolder, writeFiles } from '../support/folders.ts';
import { cli } from '../support/gandi.ts';

describe.each(['game', 'game.sb3'])('a bad page written to %s', (path) => {
  test.each([
    ['a syntax error', 'onFlag(() => {\n  changeX(8;\n});', /main\.js:2:12: error/],
    ['a misspelt block', 'onFlag(() => {\n  chnageX(8);\n});', /main\.js:2:3: error.*changeX/],
    ['a misspelt sprite', 'onFlag(() => {\n  if (touching("Aple")) hide();\n});', /main\.js:2:16: error.*"Apple"/],
    [
      'a misspelt key',
      'onFlag(() => {\n  if (keyPressed("rigth arrow")) hide();\n});',
      /main\.js:2:18: error.*"right arrow"/,
    ],
    ['an undeclared variable', 'onFlag(() => {\n  scroe += 1;\n});', /main\.js:2:3: error.*score/],
  ])('%s is named and changes nothing', (_name, content, message) => {
    const folder = tempFolder(under('game', APPLES));
    cli(folder).json('pack', 'game', 'game.sb3');
    const before = contentsOf(folder);
    const { status, stderr } = cli(folder)('write', path, 'sprites/Basket/main.js', '--content', content);
    expect([status, stderr.slice(0, 8)]).toEqual([1, 'E_SOURCE']);
    expect(stderr).toMatch(message);
    expect(contentsOf(folder)).toEqual(before);
  });
});

test('a folder with a broken page fails its check with status 2, packs nothing, and can be mended', () => {
  const folder = tempFolder(under('game', { ...APPLES, 'sprites/Basket/main.js': 'onFlag(() => { hdie(); });' }));
  const gandi = cli(folder);
  const before = contentsOf(folder);
  expect(gandi('check', 'game')).toMatchObject({
    status: 2,
    stdout: expect.stringContaining('hdie'),
    stderr: expect.stringMatching(/^E_VERIFICATION_FAILED/),
  });
  expect(gandi('pack', 'game', 'game.sb3').status).toBe(1);
  expect(contentsOf(folder)).toEqual(before);
  gandi.json('write', 'game', 'sprites/Basket/main.js', '--content', 'onFlag(() => { hide(); });');
  expect(gandi.json('check', 'game').ok).toBe(true);
});

test.each([
  ['is not a zip', () => strToU8('hello'), /not a zip/],
  ['is empty', () => new Uint8Array(), /is empty/],
  ['is cut off', (whole: Uint8Array) => whole.subarray(0, whole.length / 2), /cut-off or damaged/],
  [
    'has a changed byte',
    () =>
      Buffer.from(
        Buffer.from(zipSync({ 'project.json': strToU8('{"x":1}') }, { level: 0 }))
          .toString('latin1')
          .replace(':1}', ':2}'),
        'latin1',
      ),
    /fails its checksum/,
  ],
  ['comes from Scratch 1.4', () => strToU8('ScratchV02\0\0'), /Scratch 1\.4/],
  ['holds no project.json', () => zipSync({ 'a.txt': strToU8('a') }), /no project\.json/],
  ['has no targets', () => zipSync({ 'project.json': strToU8('{"page0":{}}') }), /no "targets".*page0/],
])('a file that %s gets one clear error', (_name, damage, message) => {
  const folder = tempFolder(under('game', APPLES));
  const gandi = cli(folder);
  gandi.json('pack', 'game', 'good.sb3');
  writeFiles(folder, { 'bad.sb3': damage(readFileSync(join(folder, 'good.sb3'))) });
  const before = contentsOf(folder);
  for (const words of [
    ['run', 'bad.sb3'],
    ['unpack', 'bad.sb3', 'out'],
  ]) {
    const { status, stderr } = gandi(...words);
    expect([status, stderr.trim().split('\n').length, stderr.slice(0, 13)]).toEqual([1, 1, 'E_BAD_PROJECT']);
    expect(stderr).toMatch(message);
  }
  expect(contentsOf(folder)).toEqual(before);
});

test.each([
  [['run', '--frame', '3'], /E_USAGE: unknown option '--frame'/],
  [['run', '--frames', 'ten'], /E_USAGE: frames: .*expected number/],
  [['run', '--frames', '3', '--seconds', '1'], /E_USAGE: Both/],
  [['run', '--input', '[{"frame":0,"key":"rigth arrow"}]'], /E_INPUT.*"right arrow"/],
  [['run', 'nowhere'], /E_NOT_FOUND/],
  [['read', 'sprites/Baskte/main.js'], /E_NOT_FOUND.*sprites\/Basket\/main\.js/],
  [['write', '../escape.js', '--content', ''], /E_USAGE/],
  [['write', 'sprites/Basket/notes.txt', '--content', ''], /E_USAGE.*no part of the game/],
])('gandi %j is refused', (words, message) => {
  expect(cli(tempFolder(APPLES))(...words)).toMatchObject({ status: 1, stderr: expect.stringMatching(message) });
});
