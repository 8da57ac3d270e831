import { readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import { strToU8, unzipSync, zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { APPLES, under } from '../support/apples.ts';
import { contentsOf, tempFolder, writeFiles } from '../support/folders.ts';
import { cli, mcp } from '../support/gandi.ts';
import { gameAt } from '../support/tools.ts';

const MB = 2 ** 20;
const LITTLE_MEMORY = { NODE_OPTIONS: '--max-old-space-size=200' };
const PAGE = 'sprites/Basket/more.js';

/** An archive whose last entry claims to unzip to `size`. */
function claiming(entries: Record<string, Uint8Array>, size: number): Buffer {
  const zip = Buffer.from(zipSync(entries));
  zip.writeUInt32LE(size, zip.lastIndexOf('PK\x01\x02') + 24);
  return zip;
}

/** A PNG with a size and no pixels. */
function pngOf(side: number): Buffer {
  const header = Buffer.from('IHDR\0\0\0\0\0\0\0\0\x08\x06\0\0\0', 'latin1');
  for (const at of [4, 8]) header.writeUInt32BE(side, at);
  const checksum = Buffer.alloc(4);
  checksum.writeUInt32BE(crc32(header));
  return Buffer.concat([
    Buffer.from('\x89PNG\r\n\x1a\n\0\0\0\x0d', 'latin1'),
    header,
    checksum,
    Buffer.from('\0\0\0\0IEND\xaeB`\x82', 'latin1'),
  ]);
}

describe('with little memory', () => {
  const nothing = new Uint8Array();

  test.each([
    ['unzips to too much', (parts) => claiming({ ...parts, 'a.wav': strToU8('a') }, 2000 * MB), /E_LIMIT.*1024 MB/],
    ['has too long a project.json', () => claiming({ 'project.json': strToU8('{}') }, 300 * MB), /E_LIMIT.*256 MB/],
    ['unzips to more than it says', () => claiming({ 'project.json': new Uint8Array(64 * MB) }, 9), /E_BAD_PROJECT/],
    [
      'holds too many files',
      () => zipSync(Object.fromEntries(Array.from({ length: 50_001 }, (_, at) => [at, nothing])), { level: 0 }),
      /E_LIMIT.*50,000/,
    ],
  ])('an archive that %s is refused', async (_, make, refusal) => {
    const { folder } = await gameAt('game.sb3');
    writeFileSync(join(folder, 'big.sb3'), make(unzipSync(readFileSync(join(folder, 'game.sb3')))));
    expect(cli(folder, { env: LITTLE_MEMORY })('check', 'big.sb3').stderr).toMatch(refusal);
  });

  test('a huge file is refused unread', () => {
    const folder = tempFolder({ 'big.sb3': 'PK' });
    truncateSync(join(folder, 'big.sb3'), 513 * MB);
    expect(cli(folder, { env: LITTLE_MEMORY })('check', 'big.sb3').stderr).toMatch(/E_LIMIT.*512 MB/);
  });

  test.each([
    [
      'blocks nested too deep',
      ['write', 'game', PAGE, '--content', `onFlag(() => { say(${'abs('.repeat(600)}1${')'.repeat(600)}); });`],
      /500/,
    ],
    ['too large a picture', ['costume', 'game', '--target', 'Basket', '--file', 'big.png'], /64,000,000/],
    ['too many frames', ['run', 'game', '--frames', 10_000_001], /10,?000,?000/],
    ['too many seconds', ['run', 'game', '--seconds', 1e9], /10,?000,?000/],
    [
      'too long a tone',
      ['sound', 'game', '--target', 'Basket', '--name', 'a', '--frequency', 440, '--seconds', 1e9],
      /E_(USAGE|LIMIT)/,
    ],
  ])('%s changes nothing', (_, words, refusal) => {
    const folder = tempFolder({ ...under('game', APPLES), 'big.png': pngOf(9000) });
    const before = contentsOf(folder);
    const { status, stderr } = cli(folder, { env: LITTLE_MEMORY })(...words);
    expect([status, stderr]).toEqual([1, expect.stringMatching(refusal)]);
    expect(contentsOf(folder)).toEqual(before);
  });

  test.each([
    [
      'a list',
      'let all = [];\nonFlag(() => { while (true) all.push(1); });',
      /"all" grew past 10 million[^]*more.js:2/,
    ],
    [
      'a text',
      'let text = "ab";\nonFlag(() => { while (true) text = join(text, text); });',
      /text that grows[^]*more.js:2/,
    ],
  ])('a run in which %s grows for ever ends with the cause', (_, page, refusal) => {
    const folder = writeFiles(tempFolder(APPLES), { [PAGE]: page });
    const { status, stderr } = cli(folder)('run', '--as=turbowarp', '--frames=1000', '--ticks=100000', '--deadline=50');
    expect([status, stderr]).toEqual([1, expect.stringMatching(refusal)]);
  });

  test('a script of 10,000 blocks is written, checked, played and taken back', async () => {
    const { folder } = await gameAt('game.sb3');
    const before = contentsOf(folder);
    const stdin = `let steps = 0;\nonFlag(() => {\n${'  steps += 1;\n'.repeat(10_000)}});\n`;
    const { json } = cli(folder, { env: LITTLE_MEMORY, stdin });
    json('write', 'game.sb3', PAGE);
    expect(json('check', 'game.sb3').errors).toEqual([]);
    expect(json('assert', 'game.sb3', 'Basket.steps == 10000', '--frames', 1).passed).toBe(true);
    json('undo', 'game.sb3');
    expect(contentsOf(folder)).toEqual(before);
  });
});

test('the MCP server takes a call of many megabytes, refuses one past the limit, and goes on', async () => {
  const { call, attempt } = await mcp(tempFolder(APPLES));
  const svg = (bytes: number) => APPLES['sprites/Apple/costumes/apple.svg'] + ' '.repeat(bytes);
  await call('costume', { target: 'Apple', name: 'roomy', svg: svg(12 * MB) });
  await expect(attempt('costume', { target: 'Apple', name: 'vast', svg: svg(256 * MB) })).rejects.toThrow('E_LIMIT');
  expect((await call('files', { kind: 'costume' })).text).toMatch(/roomy(?![^]*vast)/);
});
