import { expect, test } from 'vitest';
import { BLOCKS } from '../../src/blocks/index.ts';
import { usageOf } from '../../src/blocks/usage.ts';
import { GUIDES } from '../../src/tools/discovery/guide.ts';
import { APPLES } from '../support/apples.ts';
import { tempFolder } from '../support/folders.ts';
import { cli, mcp } from '../support/gandi.ts';
import { agentIn, gameAt } from '../support/tools.ts';
import { Snapshot } from '../../src/workspace/files/snapshot.ts';
import { readFileSync } from 'node:fs';

test('blocks finds by several words, in English and Chinese, and pages', () => {
  const gandi = cli(tempFolder());
  const first = gandi.json('blocks', 'control', 'wait', '--paged', '--limit', 1);
  expect(first).toMatchObject({ items: [{ usage: 'wait(1)' }], total: 2, hasMore: true, nextOffset: 1 });
  expect(gandi.json('blocks', 'control', 'wait', '--paged', '--offset', 1)).toMatchObject({
    items: [{ opcode: 'control_wait_until' }],
    hasMore: false,
  });
  expect(gandi.json('blocks', '克隆').map(({ opcode }: { opcode: string }) => opcode)).toContain(
    'control_create_clone_of',
  );
});

test('the usage shown for each block compiles to that block', () => {
  const svg = APPLES['sprites/Apple/costumes/apple.svg'];
  const faults = BLOCKS.filter(({ syntax }) => !syntax).flatMap((block) => {
    const usage = usageOf(block).replaceAll('…', '').replace('condition', 'mouseDown()');
    const script =
      block.shape === 'hat'
        ? usage
        : `onFlag(() => { ${['stack', 'cap'].includes(block.shape) ? usage : `say(${usage})`} })`;
    const files = {
      'gandi.json': JSON.stringify({ editor: block.editors[0] }),
      'stage/costumes/backdrop1.svg': svg,
      'sprites/Sprite1/costumes/costume1.svg': svg,
      'sprites/Sprite1/sounds/pop.wav': readFileSync('examples/catch-the-apples/sprites/Basket/sounds/pop.wav'),
      'sprites/Sprite1/main.js': `let score = 0; let items = [];\n${script};`,
    };
    try {
      const { json } = Snapshot.ofFiles(
        new Map(Object.entries(files).map(([path, content]) => [path, () => Buffer.from(content)])),
      ).project;
      return JSON.stringify(json).includes(`"${block.opcode}"`) ? [] : [`${usage} is another block`];
    } catch (error) {
      return [String(error)];
    }
  });
  expect(faults).toEqual([]);
});

test.each(Object.keys(GUIDES))('the guide %s comes whole', async (topic) => {
  expect((await agentIn(tempFolder())('guide', { topic })).text).toMatch(/^# /);
  expect(cli(tempFolder())('guide', topic).stdout).not.toContain('more characters left out');
});

test('status reports the project, the lease and the run, and explains when there is no project', async () => {
  expect(await agentIn(tempFolder())('status')).toMatchObject({ project: null, problem: { code: 'E_NO_PROJECT' } });
  const { agent } = await gameAt('game');
  await agent('run', { frames: 7 });
  const { holder } = await agent('lease', { action: 'take' });
  expect(await agent('status')).toMatchObject({
    project: { path: 'game', sprites: 2 },
    lease: holder,
    run: { frames: 7 },
  });
});

test('doctor plays a game, and does without a browser', () => {
  const { ok, checks } = cli(tempFolder(), { env: { GANDI_BROWSER_PATH: 'nowhere' } }).json('doctor');
  expect(ok).toBe(true);
  expect(checks.slice(-2)).toMatchObject([
    { name: 'fast runner', state: 'ok' },
    { name: 'browser runner', state: 'absent' },
  ]);
});

test('doctor does not call a browser absent that is there and fails', () => {
  const { checks } = cli(tempFolder(), { env: { GANDI_BROWSER_PATH: process.execPath } }).json('doctor');
  expect(checks.at(-1)).toMatchObject({ name: 'browser runner', state: 'broken' });
});

test("tools gives a tool's contract", () => {
  const { tools } = cli(tempFolder()).json('tools', 'gandi_write');
  expect(tools).toMatchObject([
    { command: 'write', effect: 'write', binding: true, inputSchema: { required: ['file', 'content'] } },
  ]);
});

test('the MCP list has at most 40 tools within 24 KB, and every name in the manual answers', async () => {
  const { client } = await mcp(tempFolder());
  const list = await client.listTools();
  expect(list.tools.length).toBeLessThanOrEqual(40);
  expect(Buffer.byteLength(JSON.stringify(list))).toBeLessThan(24_000);
  const names = new Set(readFileSync('docs/tools.md', 'utf8').match(/gandi_[a-z]+/g));
  expect(names.size).toBeGreaterThan(list.tools.length);
  for (const name of names) {
    const { content } = await client.callTool({ name, arguments: { noSuchOption: 1 } });
    expect(content[0].text, name).toContain('There is no option "noSuchOption"');
  }
});

test('a host need not ask before a tool that stays on this computer and can be undone', async () => {
  const { tools } = await (await mcp(tempFolder())).client.listTools();
  const isSafe = ({ annotations: it }) =>
    it?.readOnlyHint || (it?.destructiveHint === false && it.openWorldHint === false);
  expect(tools.filter((tool) => !isSafe(tool)).map(({ name }) => name)).toEqual(['gandi_launch', 'gandi_extension']);
});
