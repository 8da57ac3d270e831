import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { InputQueue } from '../../src/preview/player/input-queue.ts';
import { FastHost } from '../../src/runner/index.ts';
import { IDLE_MS, Preview } from '../../src/server/preview/preview.ts';
import type { Row } from '../../src/server/preview/rows.ts';
import { loadSettings } from '../../src/tools/core/settings.ts';
import { DUNGEON } from '../playtest/dungeon.ts';
import { APPLES, under } from '../support/apples.ts';
import { computer, http } from '../support/bridge.ts';
import { contentsOf, tempFolder } from '../support/folders.ts';

const WALK = `version: 2
scenarios:
  - name: walk
    steps:
      - { hold: right arrow, until: Basket.x == 24 }
      - { hold: left arrow, frames: 5, expect: Basket.x == 1 }
`;

/** Asks as the page does. */
async function previewed(files: Record<string, string> = APPLES) {
  const { folder, gandi, json } = await computer(under('game', { ...files, 'tests/walk.yaml': WALK }));
  const url = new URL((await json('preview', 'game')).url);
  const headers = { origin: url.origin, authorization: `Bearer ${url.hash.slice(1)}` };
  const ask = async (name: string, input: object = {}) =>
    JSON.parse((await http(new URL(name, url).href, 'POST', headers, JSON.stringify(input))).body);
  return { game: join(folder, 'game'), gandi, ask };
}

test('a replay gives every frame of a scenario, across its steps', async () => {
  const { ask } = await previewed();
  const { file, seed, frame: last } = (await ask('tests')).value.scenarios[0].failure;
  const places = [];
  for (let frame = 0; frame <= last; frame++) {
    const { values } = (await ask('replay', { file, name: 'walk', seed, frame })).value;
    places.push(+values.find((it: { owner: string; what: string }) => it.owner === 'Basket' && it.what === 'x').value);
  }
  expect(places).toEqual([0, 8, 16, 24, 16, 8, 0, -8, -16]);
});

test('methods, cut-out loops and modules are drawn beside their lines, and helpers are not', async () => {
  const { ask } = await previewed(DUNGEON);
  const pages: { file: string; rows: Row[] }[] = (await ask('scripts', { folder: 'sprites/Hero', language: 'en' }))
    .value;
  const drawn = pages.flatMap(({ file, rows }) =>
    rows.flatMap(({ from, scripts }) => (scripts.length ? `${file}:${from}` : [])),
  );
  expect(drawn).toEqual(['sprites/Hero/main.js:9', 'sprites/Hero/main.js:16', 'lib/rules.js:3']);
  const loops = pages[0]!.rows.at(-1)!.scripts.slice(1);
  expect(loops.map(([top]) => top!.line)).toEqual(expect.arrayContaining([18, 30]));
  expect(pages.flatMap(({ rows }) => rows.flatMap(({ scripts }) => scripts)).every(([top]) => top!.line)).toBe(true);
});

test('a recording is saved only if it ends as it was seen, and may expect a value that the game gets wrong', async () => {
  const { game, gandi, ask } = await previewed();
  const play = { seed: 5, frames: 3, input: [{ frame: 0, key: 'ArrowRight', isDown: true }] };
  const save = (value: string, wanted: string) =>
    ask('saveRecording', { name: 'mine', play, chosen: [{ owner: 'Basket', what: 'x', value, wanted }] });
  const before = contentsOf(game);
  expect((await save('25', '25')).error).toContain('nothing was saved');
  expect(contentsOf(game)).toEqual(before);
  expect((await save('24', '30')).value).toMatchObject({ passes: false });
  expect((await gandi(['test', 'game', '--filter', 'mine'])).stdout).toContain('== 30');
});

test('the page can name no other tool and no other project', async () => {
  const { ask } = await previewed();
  for (const name of ['write', 'constructor']) expect((await ask(name)).error).toContain('The preview cannot');
  expect((await ask('overview', { path: '..' })).error).toContain('path');
});

test('a press and its release in one frame are recorded a frame apart', () => {
  const queue = new InputQueue();
  const [down, up] = [true, false].map((isDown) => ({ x: 2, y: 2, isDown }));
  for (const event of [{ x: 1, y: 1 }, down!, up!]) queue.add(event);
  expect([queue.take(), queue.take(), queue.take()]).toEqual([[down], [up], []]);
});

test('a preview that no page asks about ends its runner, and starts one again when asked', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  const close = vi.spyOn(FastHost.prototype, 'close');
  onTestFinished(() => void vi.useRealTimers().restoreAllMocks());
  const preview = new Preview(tempFolder(APPLES), loadSettings({ port: 0 }, { GANDI_CONFIG_DIR: tempFolder() }));
  const play = JSON.stringify({ play: { seed: 1, frames: 2, input: [] } });
  for (const closings of [1, 2]) {
    expect(await preview.act('tryRecording', play, new AbortController().signal)).toMatchObject({ totalFrames: 2 });
    vi.advanceTimersByTime(IDLE_MS - 1);
    expect(close).toHaveBeenCalledTimes(closings - 1);
    vi.advanceTimersByTime(1);
    expect(close).toHaveBeenCalledTimes(closings);
  }
});
