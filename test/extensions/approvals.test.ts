import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { ElicitRequestSchema, type ElicitResult } from '@modelcontextprotocol/sdk/types.js';
import { expect, test, vi } from 'vitest';
import { GandiError } from '../../src/base/errors.ts';
import { KeptCode } from '../../src/editor/extensions/kept-code.ts';
import type { EditorLink } from '../../src/editor/link.ts';
import { requireApproval } from '../../src/tools/core/approval.ts';
import type { Approve, Call } from '../../src/tools/core/tool.ts';
import { approvedSource } from '../../src/tools/extensions/source.ts';
import { APPLES, under } from '../support/apples.ts';
import { contentsOf, tempFolder } from '../support/folders.ts';
import { cli, mcp } from '../support/gandi.ts';
import { mockMarket, TALLY } from '../support/market.ts';

const GAME = { ...under('game', APPLES), 'tally.js': TALLY };
const INSTALL = { id: 'tally.js', install: true, path: 'game' };
const REQUEST = { question: 'May I?', otherwise: 'Ask them.' };
/** Code needs approval only where the browser is not sealed. */
const UNSEALED = { GANDI_ALLOW_NETWORK: 'true' };
const silent: Approve = () => new Promise(() => {});

function callWith(approve: Approve | undefined, settings = {}, folder = tempFolder()): Call {
  const session = {
    settings: { approvalTimeoutMs: 60_000, marketUrl: 'off', ...settings },
    approvedCode: new KeptCode(folder, 'approved'),
    fetchedCode: new KeptCode(folder, 'fetched'),
  };
  return { session: session as Call['session'], approve };
}

const editorWith = (answer: (method: string) => unknown, granted = false) => ({
  link: {
    rights: { extensions: granted, network: granted },
    call: async (method: string) => answer(method),
  } as EditorLink,
  generation: 'first',
});

test('questions are asked one at a time, and each gets its own answer', async () => {
  const open: { question: string; answer(yes: boolean): void }[] = [];
  const call = callWith((question) => new Promise((answer) => open.push({ question, answer })));
  const cancel = new AbortController();
  const asked = ['first', 'second', 'third'].map((question) =>
    requireApproval(
      { ...call, signal: question === 'second' ? cancel.signal : undefined },
      { ...REQUEST, question },
    ).then(
      () => 'approved',
      (error: GandiError) => error.code,
    ),
  );
  cancel.abort();
  expect(await asked[1]).toBe('E_CANCELLED');
  expect(open.map(({ question }) => question)).toEqual(['first']);
  open[0]!.answer(false);
  await vi.waitFor(() => expect(open.at(-1)!.question).toBe('third'));
  open[1]!.answer(true);
  expect(await Promise.all(asked)).toEqual(['E_APPROVAL', 'E_CANCELLED', 'approved']);
});

test('a timeout withdraws the question', async () => {
  const approve = vi.fn(silent);
  await expect(requireApproval(callWith(approve, { approvalTimeoutMs: 20 }), REQUEST)).rejects.toThrow(
    /Nobody answered/,
  );
  expect(approve.mock.calls[0]![1].aborted).toBe(true);
});

test('another project, or a lost editor, ends a question', async () => {
  const moved = editorWith(() => ({ generation: 'second' }));
  await expect(requireApproval(callWith(silent), { ...REQUEST, editor: moved })).rejects.toMatchObject({
    code: 'E_BINDING',
  });
  const gone = editorWith(() => Promise.reject(new GandiError('E_EDITOR_GONE', 'Gone.')));
  await expect(requireApproval(callWith(undefined), { ...REQUEST, editor: gone })).rejects.toMatchObject({
    code: 'E_EDITOR_GONE',
  });
});

test('code is approved by its hash: once for the same bytes, and again when they change', async () => {
  const { marketUrl, code } = await mockMarket({ one: TALLY, twin: TALLY });
  const approve = vi.fn<Approve>(async () => true);
  const call = callWith(approve, { marketUrl });
  for (const id of ['one', 'one', 'twin']) await approvedSource(call, id, undefined, undefined);
  expect(approve).toHaveBeenCalledTimes(1);
  code.one += '\n// changed';
  approve.mockResolvedValue(false);
  await expect(approvedSource(call, 'one', undefined, undefined)).rejects.toThrow(/refused/);
  expect(String(call.session.approvedCode.at(`${marketUrl}/code/one.js`))).toBe(TALLY);
});

test('kept code that has been altered is not approved', async () => {
  const folder = tempFolder();
  const approved = new KeptCode(folder, 'approved');
  await approved.keep('here', Buffer.from(TALLY));
  const kept = readdirSync(folder, { recursive: true, encoding: 'utf8' }).find((name) => name.endsWith('.js'))!;
  writeFileSync(join(folder, kept), 'other()');
  expect(approved.at('here')).toBeUndefined();
});

test("a new address is not contacted before the person agrees, and a site's right is not remembered", async () => {
  const { marketUrl, requests } = await mockMarket();
  const address = `${marketUrl}/code/someoneTally.js`;
  const call = callWith(async () => false);
  await expect(approvedSource(call, address, undefined, undefined)).rejects.toThrow(/refused/);
  await expect(approvedSource(call, 'someoneTally', address, undefined)).rejects.toThrow(/refused/);
  expect(requests).toEqual([]);
  const { code } = await approvedSource(
    call,
    address,
    undefined,
    editorWith(() => ({}), true),
  );
  expect([String(code), call.session.approvedCode.has(code)]).toEqual([TALLY, false]);
});

test('with no way to ask, the answer is no, whatever is piped in or passed', async () => {
  const folder = tempFolder(GAME);
  const before = contentsOf(join(folder, 'game'));
  const { status, stderr } = cli(folder, { stdin: 'y\n', env: UNSEALED })(
    'extension',
    'tally.js',
    '--install',
    '--force',
    '--path',
    'game',
  );
  expect([status, stderr]).toEqual([1, expect.stringMatching(/^E_APPROVAL.*in a terminal/)]);
  const { attempt } = await mcp(folder, UNSEALED);
  expect((await attempt('extension', INSTALL)).text).toMatch(/^E_APPROVAL/);
  expect((await attempt('extension', { ...INSTALL, approve: true })).text).toMatch(/^E_USAGE/);
  expect(contentsOf(join(folder, 'game'))).toEqual(before);
});

test('an MCP host asks the person by elicitation, and only a yes counts', async () => {
  const folder = tempFolder(GAME);
  const answers: ElicitResult[] = [
    { action: 'decline' },
    { action: 'cancel' },
    { action: 'accept', content: { allow: false } },
    { action: 'accept', content: { allow: true } },
  ];
  const questions: string[] = [];
  const client = new Client({ name: 'test', version: '1' }, { capabilities: { elicitation: {} } });
  client.setRequestHandler(ElicitRequestSchema, ({ params }) => answers[questions.push(params.message) - 1]!);
  // With no browser, an approved install stops just before the code would run.
  const { attempt } = await mcp(folder, { ...UNSEALED, GANDI_BROWSER_PATH: join(folder, 'none') }, client);
  const codes = [];
  for (let time = 0; time < 5; time++) codes.push((await attempt('extension', INSTALL)).text.split(':')[0]);
  expect(codes).toEqual(['E_APPROVAL', 'E_APPROVAL', 'E_APPROVAL', 'E_NO_BROWSER', 'E_NO_BROWSER']);
  expect(questions).toEqual(Array(4).fill(expect.stringMatching(/"tally.js".*SHA-256 [\da-f]{64}/)));
});
