import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { ListRootsRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { expect, test } from 'vitest';
import { tempFolder } from '../support/folders.ts';
import { mcp } from '../support/gandi.ts';

function hostWith(list: () => string[]) {
  const client = new Client({ name: 'test', version: '1' }, { capabilities: { roots: { listChanged: true } } });
  client.setRequestHandler(ListRootsRequestSchema, () => ({
    roots: list().map((folder) => ({ uri: pathToFileURL(folder).href })),
  }));
  return client;
}

const hasGame = (folder: string) => existsSync(join(folder, 'game/gandi.json'));

test("the server works in the host's roots, and follows them as they change", async () => {
  const [started, second, later] = [tempFolder(), tempFolder(), tempFolder()];
  const first = join(tempFolder({ '我的 游戏/notes.txt': '' }), '我的 游戏');
  let roots = [join(first, 'gone'), first, second];
  const { call, attempt, client } = await mcp(
    started,
    {},
    hostWith(() => roots),
  );
  await call('new', { path: 'game' });
  await call('new', { path: join(second, 'game') });
  expect([started, first, second].map(hasGame)).toEqual([false, true, true]);
  expect((await attempt('new', { path: join(started, 'game') })).text).toMatch(/^E_OUTSIDE_WORKSPACE/);

  await client.sendRootsListChanged();
  expect((await call('status')).text).toContain('game');
  roots = [later];
  await client.sendRootsListChanged();
  await call('new', { path: 'game' });
  expect(hasGame(later)).toBe(true);
  expect((await attempt('inspect', { path: join(first, 'game') })).text).toMatch(/^E_OUTSIDE_WORKSPACE/);
});

test.each([
  ['is inside a root', (folder: string) => [folder]],
  ['gets no roots', () => []],
  [
    'cannot get the roots',
    () => {
      throw new Error('not supported');
    },
  ],
])('a server that %s works where it was started', async (_, rootsFor) => {
  const folder = tempFolder({ 'inner/notes.txt': '' });
  const { call } = await mcp(
    join(folder, 'inner'),
    {},
    hostWith(() => rootsFor(folder)),
  );
  await call('new', { path: 'game' });
  expect(hasGame(join(folder, 'inner'))).toBe(true);
});
