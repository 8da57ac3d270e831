// A file that is written for others holds the whole game, and only the game.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { sb3With } from '../check/small-project.ts';
import { SQUARE } from '../runner/projects.ts';
import { folderWith } from '../support/archives.ts';
import { tempFolder } from '../support/folders.ts';
import { agentIn } from '../support/tools.ts';

const PAGE = 'onFlag(() => { changeX(1); });';

function gameWith(files: Record<string, string>) {
  const all = { 'sprites/Cat/main.js': PAGE, 'sprites/Cat/costumes/cat.svg': SQUARE, ...files };
  const folder = tempFolder(Object.fromEntries(Object.entries(all).map(([path, text]) => [`game/${path}`, text])));
  return { agent: agentIn(folder), has: (name: string) => existsSync(join(folder, name)) };
}

const rows = JSON.stringify(
  Array.from({ length: 30_000 }, (_, at) => at),
  null,
  2,
);

test.each([
  [
    'would be lost',
    { 'stage/main.js': 'let map = list("map");', 'stage/variables.json': '{"lists":[{"name":"cells","items":[1]}]}' },
  ],
  ['must be WAV or MP3', { 'sprites/Cat/sounds/meow.ogg': 'OggS' }],
  ['must be SVG, PNG or JPEG', { 'sprites/Cat/costumes/jump.webp': 'RIFF' }],
  [
    'no longer shows it',
    {
      'stage/variables.json': '{"variables":[{"name":"a","id":"a"}]}',
      'gandi.json': '{"monitors":[{"id":"a","opcode":"data_variable","params":{"VARIABLE":"a"},"visible":true}]}',
    },
  ],
  ['This is no sprite', { 'sprites/Cat/Dog/sprite.json': '{}' }],
  ['There is no sprites/Dog/', { 'gandi.json': '{"sprites":["Dog"]}' }],
  ['stands twice', { 'sprites/Cat/sprite.json': '{"x":1,"x":2}' }],
  [
    'stands twice',
    {
      'stage/main.js': 'let a = list("a");',
      'stage/variables.json': `{"lists":[{"name":"a","items":${rows},"items":[1]}]}`,
    },
  ],
])('a folder of which check says "%s" plays, and is neither packed nor exported', async (words, files) => {
  const { agent, has } = gameWith(files);
  await agent('run', { path: 'game', frames: 1 });
  await expect(agent('pack', { path: 'game', output: 'a.sb3' })).rejects.toThrow(words);
  expect((await agent('export', { path: 'game', output: 'a.html' })).obstacles.join()).toContain(words);
  expect([has('a.sb3'), has('a.html')]).toEqual([false, false]);
});

test.each(
  [
    ...[
      'main_BACKUP_123',
      'main_LOCAL_9',
      'main_REMOTE_9',
      'main_BASE_9',
      'gone_BASE_9',
      'main - Copy',
      'main - Copy (2)',
    ],
    ...['main - 副本', 'main copy 2', 'main (1)', 'Copy of main', 'main.bak', "main (Li's conflicted copy 2026-01-02)"],
    ...['main.sync-conflict-20260102-101010-ABCDEFG', 'main-DESKTOP-4F2K9QX', 'main（冲突副本）'],
  ]
    .map((name) => `sprites/Cat/${name}.js`)
    .concat('sprites/Cat/costumes/cat_BACKUP_1.svg', 'sprites/Cat (conflicted copy)/main.js'),
)('the leftover %s is named, and never plays', async (path) => {
  const { agent } = gameWith({ [path]: path.endsWith('.svg') ? SQUARE : PAGE });
  await expect(agent('run', { path: 'game', frames: 1 })).rejects.toThrow('a leftover copy of sprites/Cat');
});

test.each([
  'main2.js',
  'copy.js',
  'deep copy.js',
  'conflict.js',
  'base_1.js',
  'level (1).js',
  'costumes/cat - Copy.svg',
])('%s is a part of the game', async (name) => {
  const { agent } = gameWith({ [`sprites/Cat/${name}`]: name.endsWith('.svg') ? SQUARE : PAGE });
  expect((await agent('verify', { path: 'game' })).errors).toEqual([]);
});

test.each([
  ['%off by {n}', false],
  ['% {n}', false],
  ['take %{n}', false],
  ['take{n}', false],
  ['take {n} % off', true],
  ['100% of {n}', true],
])('the label "%s" is packed: %s', async (label, isPacked) => {
  const { agent } = gameWith({ 'sprites/Cat/main.js': `function cut(n) { "define ${label}"; }` });
  const { errors } = await agent('verify', { path: 'game' });
  expect(errors.map(({ rule }: { rule: string }) => rule)).toEqual(isPacked ? [] : ['bad-label']);
});

test.each([
  ['{"framerate":60}', 'a frame rate of 60'],
  ['{"width":640}', 'a stage of 640 by 360'],
  ['{"runtimeOptions":{"maxClones":Infinity,"fencing":false}}', 'a clone limit of Infinity, sprites that may leave'],
  ['{"framerate":30,"hq":true,"interpolation":true}', undefined],
])('with the settings %s, an export for Scratch names: %s', async (settings, words) => {
  const { agent } = folderWith({
    'a.sb3': sb3With(({ stage }) => (stage.comments = { c: { text: `Settings\n${settings} // _twconfig_` } })),
  });
  const { obstacles } = await agent('export', { path: 'a.sb3', output: 'b.sb3', for: 'scratch' });
  expect(obstacles).toEqual(words ? [expect.stringContaining(words)] : []);
  expect(await agent('export', { path: 'a.sb3', output: 'c.sb3' })).toMatchObject({
    for: words ? 'turbowarp' : 'scratch',
    obstacles: [],
  });
});

test.each<[string, (value: string) => object]>([
  [`Gandi's "map.json"`, (assetId) => ({ gandi: { assets: [{ name: 'map', dataFormat: 'json', assetId }] } })],
  [`Gandi's "configs level"`, (level) => ({ gandi: { configs: { level } } })],
  ['the address of the extension "magic"', (code) => ({ extensionURLs: { magic: `data:,${code}` } })],
  ['the saved data of the extension "magic"', (magic) => ({ extensionStorage: { magic } })],
  ['the font "Pixel"', (md5ext) => ({ customFonts: [{ family: 'Pixel', md5ext }] })],
])('projects that differ in %s are not merged, and equal ones are', async (what, keys) => {
  const project = (value: string) =>
    sb3With(({ json, blocks }) => {
      blocks.move.opcode = 'magic_spell';
      Object.assign(json, { extensions: ['magic'], extensionURLs: { magic: 'data:,' } }, keys(value));
    });
  const { agent } = folderWith({ 'a.sb3': project('1'), 'same.sb3': project('1'), 'other.sb3': project('2') });
  await expect(agent('merge', { path: 'a.sb3', from: 'other.sb3' })).rejects.toThrow(`differ in ${what}`);
  expect((await agent('merge', { path: 'a.sb3', from: 'same.sb3' })).sprites).toEqual(['Cat2']);
});
