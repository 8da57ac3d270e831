import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { APPLES, under } from '../support/apples.ts';
import { computer, editorPath, mcpWith, pageSocket, SITE } from '../support/bridge.ts';

test('one editor at a time pairs by the code, and the MCP client reaches it', async () => {
  const { line, pairing, call } = await mcpWith(await computer(), ['--pair']);
  expect(await line).toMatch(
    /^\[Gandi MCP\] Port: \d+; in the editor open Settings > AI > Local MCP; pairing code: [0-9a-f]{48}\n$/,
  );
  const { port, code } = await pairing();
  expect(await pageSocket(port, editorPath(), '0'.repeat(48)).ended).toBe(4401);
  expect(await pageSocket(port, editorPath(), code, { origin: 'https://other.example' }).ended).toBe(403);

  const first = pageSocket(port, editorPath('one'), code);
  const { welcome } = await first.next();
  expect(await pageSocket(port, editorPath('two'), code).ended).toBe(4409);
  const listing = call('editors');
  first.answer((await first.next()).request!, { kind: 'turbowarp', phase: 'ready' });
  expect(await listing).toBe(`${welcome}: turbowarp at ${SITE}, ready. Rights: project.`);

  first.socket.close();
  await first.ended;
  expect(await pageSocket(port, editorPath('two'), code).next()).toHaveProperty('welcome');
});

test('the code lasts until a new one is asked for, and a taken port is explained', async () => {
  const pc = await computer();
  const start = async (...flags: string[]) => (await mcpWith(pc, flags)).pairing();
  const { port, code } = await start('--pair');
  expect(await pc.gandi(['mcp', '--pair', '--new-code'], { env: { GANDI_CLI_WS_PORT: String(port) } })).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^E_PORT_TAKEN: .* another "gandi mcp --pair" is running/),
  });
  expect((await start('--pair')).code).toBe(code);
  expect((await start('--pair', '--new-code')).code).not.toBe(code);
});

test('a paired server ends with its host, though an editor is connected', async () => {
  const { client, pairing } = await mcpWith(await computer(), ['--pair']);
  const { port, code } = await pairing();
  const page = pageSocket(port, editorPath(), code);
  await page.next();
  await client.close();
  expect(await page.ended).toBe(1001);
});

test('with --editor-only no call reaches a file, listed or not', async () => {
  const pc = await computer(under('game', APPLES));
  const { client, attempt } = await mcpWith(pc, ['--editor-only']);
  const { tools } = await client.listTools();
  const names = tools.map(({ name }) => name.slice('gandi_'.length));
  expect(names).toEqual(expect.arrayContaining(['read', 'write', 'run', 'undo', 'use']));
  expect(names.filter((name) => ['open', 'save', 'export', 'merge', 'test'].includes(name))).toEqual([]);
  expect(JSON.stringify(tools)).not.toMatch(/"(path|savePath|outPath|output)":/);
  const optionsOf = (name: string) => JSON.stringify(tools[names.indexOf(name)]!.inputSchema);
  expect([optionsOf('costume').includes('"file"'), optionsOf('read').includes('"file"')]).toEqual([false, true]);

  const game = `${pc.folder}/game`;
  for (const [tool, input] of [
    ['open', { path: game }],
    ['new', {}],
    ['test', { path: game }],
    ['read', { path: game, file: 'stage/main.js' }],
    ['read', { path: '.', file: 'stage/main.js' }],
    ['save', { path: 'out.sb3' }],
    ['export', { output: 'out.html' }],
    ['screenshot', { savePath: 'out.png' }],
    ['costume', { file: `${game}/sprites/Apple/costumes/apple.svg` }],
  ] as const)
    expect(await attempt(tool, input), tool).toMatch(/^E_OUTSIDE_WORKSPACE: This server reaches no file/);
  expect(await attempt('files')).toMatch(/^E_NO_EDITOR/);
  expect(readdirSync(pc.folder).sort()).toEqual(['.gandi', 'game']);
});
