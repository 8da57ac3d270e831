import { chmodSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { runCached, saveCodeCaches } from '../../src/base/code-cache.ts';
import { tempFolder } from '../support/folders.ts';

afterEach(() => vi.unstubAllEnvs());

function setUp() {
  const temp = tempFolder({ 'script.js': 'answer(1);' });
  for (const name of ['TMPDIR', 'TEMP']) vi.stubEnv(name, temp);
  const folder = join(temp, `gandi-studio-cache-${process.getuid?.() ?? 'user'}`);
  const script = join(temp, 'script.js');
  const run = (purpose?: string) => {
    const answer = vi.fn();
    runCached(script, { answer }, purpose);
    saveCodeCaches();
    return answer.mock.lastCall?.[0];
  };
  return { folder, script, run, files: () => readdirSync(folder).map((name) => join(folder, name)) };
}

test('compiled code is saved once and then used', () => {
  const { run, files } = setUp();
  run();
  const { ino } = statSync(files()[0]!);
  expect(run()).toBe(1);
  expect(files().map((file) => statSync(file).ino)).toEqual([ino]);
});

test('a changed script of the same length does not get the old code', () => {
  const { run, script } = setUp();
  run();
  writeFileSync(script, 'answer(2);');
  expect(run()).toBe(2);
});

test.each([
  ['empty', () => Buffer.alloc(0)],
  ['damaged', (bytes: Buffer) => bytes.fill(255, 40)],
])('a cache that is %s is replaced', (_, spoil) => {
  const { run, files } = setUp();
  run();
  const spoilt = spoil(readFileSync(files()[0]!));
  writeFileSync(files()[0]!, spoilt);
  expect(run()).toBe(1);
  expect(readFileSync(files()[0]!)).not.toEqual(spoilt);
});

test('a script runs where no cache can be kept', () => {
  const { run, folder } = setUp();
  writeFileSync(folder, 'in the way');
  expect(run()).toBe(1);
});

test.runIf(process.getuid)('a folder that others can write to is not used', () => {
  const { run, folder, files } = setUp();
  mkdirSync(folder);
  chmodSync(folder, 0o777);
  expect(run()).toBe(1);
  expect(files()).toEqual([]);
});

test('the folder does not grow without end', () => {
  const { run, files } = setUp();
  for (let purpose = 0; purpose < 60; purpose++) run(String(purpose));
  expect(files()).toHaveLength(48);
});
