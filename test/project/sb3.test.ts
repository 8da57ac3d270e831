import { strFromU8, unzipSync, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import type { Project } from '../../src/project/model.ts';
import { readSb3, writeSb3 } from '../../src/project/sb3.ts';

const bytes = (text: string) => new TextEncoder().encode(text);
const empty = { variables: {}, lists: {}, broadcasts: {}, blocks: {}, comments: {}, costumes: [], sounds: [] };
const top = { opcode: 'event_whenflagclicked', topLevel: true };
const STAGE = { ...empty, isStage: true, name: 'Stage' };
const CAT = { ...empty, isStage: false, name: '猫', blocks: { a: top, b: top } };

const archive = (targets: object[], files: Record<string, string>, level: 0 | 6 = 6) =>
  zipSync(
    {
      'project.json': bytes(JSON.stringify({ targets, monitors: [], extensions: [] })),
      ...Object.fromEntries(Object.entries(files).map(([name, text]) => [name, bytes(text)])),
    },
    { level },
  );
const read = (zip: Uint8Array, earlier?: Project) => readSb3(zip, 'game.sb3', earlier) as Project;

test.each([0, 6] as const)('another unzipper reads what was written from an archive of level %i', (level) => {
  const project = read(archive([STAGE, CAT], { 'a.svg': 'one', 'empty.wav': '' }, level));
  const assets = new Map([...project.assets, ['new.svg', () => bytes('two')]]);
  const { 'project.json': json, ...files } = unzipSync(writeSb3({ ...project, assets }));
  expect(JSON.parse(strFromU8(json))).toEqual({ targets: [STAGE, CAT], monitors: [], extensions: [] });
  expect(files).toEqual({ 'a.svg': bytes('one'), 'empty.wav': bytes(''), 'new.svg': bytes('two') });
});

test('reading again keeps what is the same, and sees a change of order or of bytes under one name', () => {
  const first = read(archive([STAGE, CAT], { 'a.svg': 'one', 'b.svg': 'old' }));
  const reordered = { ...CAT, blocks: { b: top, a: top } };
  const second = read(archive([STAGE, reordered], { 'a.svg': 'one', 'b.svg': 'new' }), first);
  expect(second.json.targets[0]).toBe(first.json.targets[0]);
  expect(second.assets.get('a.svg')).toBe(first.assets.get('a.svg'));
  expect(Object.keys(second.json.targets[1].blocks)).toEqual(['b', 'a']);
  expect([first, second].map(({ assets }) => strFromU8(assets.get('b.svg')()))).toEqual(['old', 'new']);
});
