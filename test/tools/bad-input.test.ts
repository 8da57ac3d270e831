import { expect, test } from 'vitest';
import { synthesise } from '../../src/project/media/tone.ts';
import { APPLES } from '../support/apples.ts';
import { contentsOf, writeFiles } from '../support/folders.ts';
import { cli } from '../support/gandi.ts';
import { gameAt } from '../support/tools.ts';

const PAGE = 'sprites/Apple/main.js';
/** With 你好 in GBK. */
const gbk = (text: string) => Buffer.from(text.replace('HELLO', '\xc4\xe3\xba\xc3'), 'latin1');
const SCRIPT = 'onFlag(() => { say("HELLO"); });';

test.each([
  ['GBK', gbk(SCRIPT)],
  ['UTF-16', Buffer.from(`\ufeff${SCRIPT}`, 'utf16le')],
  ['UTF-16', Buffer.from(SCRIPT, 'utf16le').swap16()],
  ['not UTF-8', Buffer.from('// café\n', 'latin1')],
])('piped text that is %s is refused', async (cause, stdin) => {
  const { folder } = await gameAt('game');
  const before = contentsOf(folder);
  const { status, stderr } = cli(folder, { stdin })('write', 'game', PAGE);
  expect([status, stderr]).toEqual([1, expect.stringContaining(cause)]);
  expect(contentsOf(folder)).toEqual(before);
});

test('GBK is refused in every other way that text comes in', async () => {
  const { agent, folder } = await gameAt('game');
  writeFiles(folder, {
    'edits.json': gbk(JSON.stringify([{ file: PAGE, content: SCRIPT }])),
    'hello.svg': gbk(APPLES['sprites/Apple/costumes/apple.svg'].replace('</svg>', '<text>HELLO</text></svg>')),
    '.mcp.json': gbk('{ "mcpServers": { "HELLO": {} } }'),
    'game/tests/a.yaml': gbk('# HELLO\nversion: 2\n'),
  });
  const before = contentsOf(folder);
  expect(cli(folder)('patch', 'game', 'edits.json').stderr).toContain('GBK');
  expect(cli(folder)('write', 'game', PAGE, '--content', gbk(SCRIPT).toString()).stderr).toContain('GBK');
  await expect(agent('costume', { target: 'Apple', file: 'hello.svg' })).rejects.toThrow('GBK');
  await expect(agent('setup', { host: 'claude' })).rejects.toThrow('GBK');
  await expect(agent('read', { file: 'tests/a.yaml' })).rejects.toThrow('GBK');
  await expect(agent('patch', { edits: [{ file: 'tests/a.yaml', old: '1', new: '2' }] })).rejects.toThrow('GBK');
  await expect(agent('test')).rejects.toThrow('GBK');
  const stdin = gbk('{"jsonrpc":"2.0","id":1,"method":"ping","params":{"a":"HELLO"}}\n');
  expect(cli(folder, { stdin })('mcp').stdout).toContain('not UTF-8');
  expect(contentsOf(folder)).toEqual(before);
});

test.each([
  [PAGE, gbk(SCRIPT), 'GBK'],
  [PAGE, Buffer.from(`\ufeff${SCRIPT}`, 'utf16le'), 'UTF-16'],
  ['sprites/Apple/sprite.json', gbk('{ "name": "HELLO" }'), 'GBK'],
])('%s, saved by hand in another encoding, is not packed', async (file, bytes, cause) => {
  const { agent, folder } = await gameAt('game');
  writeFiles(folder, { [`game/${file}`]: bytes });
  await expect(agent('pack', { output: 'game.sb3' })).rejects.toThrow(new RegExp(`${file}.*${cause}`));
  await agent('write', { file, content: file === PAGE ? SCRIPT : '{}' });
  await agent('pack', { output: 'game.sb3' });
});

test.each([
  ['\ufeffname,score\r\n"Lin, Ada",007\r\nBob,1.50\r', ['name,score', '"Lin, Ada",007', 'Bob,1.50']],
  ['a\n\n007\n', ['a', '', '007']],
  ['["Lin, Ada", 7]', ['Lin, Ada', '7']],
])('the text %j makes a list of whole items', async (value, items) => {
  const { agent } = await gameAt('game');
  await agent('variable', { action: 'create', name: 'rows', type: 'list', value });
  expect((await agent('run', { frames: 1, screenshot: false })).targets[0].lists.rows).toEqual(items);
});

test.each(['"Lin, Ada",Bob', '[a, b]'])('the text %j is not split at its commas', async (value) => {
  const { agent } = await gameAt('game');
  await expect(agent('variable', { action: 'create', name: 'rows', type: 'list', value })).rejects.toThrow(
    'JSON array',
  );
});

test('a WAV of 32-bit floats is added, and one of 64-bit samples, which browsers cannot decode, is refused', async () => {
  const { agent } = await gameAt('game');
  const add = (encoding: number, bits: number) => {
    const wav = Buffer.from(synthesise({ seconds: 1 }));
    for (const [at, value] of [
      [20, encoding],
      [32, bits / 8],
      [34, bits],
    ] as const)
      wav.writeUInt16LE(value, at);
    return agent('sound', { target: 'Apple', base64: wav.toString('base64') });
  };
  expect((await add(3, 32)).seconds).toBe(0.5);
  for (const encoding of [1, 3]) await expect(add(encoding, 64)).rejects.toThrow('64-bit');
});
