import { expect, test } from 'vitest';
import { mergeSprites } from '../../src/project/edits/merge.ts';
import { spritesOf, type Project } from '../../src/project/model.ts';
import { Snapshot } from '../../src/workspace/files/snapshot.ts';
import { folderOf, read, storedProject, underFlag } from '../support/pages.ts';

const file = (name: string, assetId: string) => ({ name, assetId, dataFormat: 'json', md5ext: `${assetId}.json` });

function gandiProject(opcode: string, gandi: object, files: string[] = []): Project {
  const { json } = storedProject({ blocks: underFlag({ a: { opcode, parent: 'hat' } }) });
  const assets = new Map(files.map((name) => [name, () => Buffer.from(name)]));
  return { json: { ...json, extensions: ['world'], gandi }, assets };
}

const merged = (project: Project, source: Project) => mergeSprites(project, source, spritesOf(source), 'add');

const THEIRS = {
  assets: [file('model', 'a1'), file('level', 'b2')],
  spine: { hero: { atlas: 'hero.atlas' } },
  wildExtensions: { world: { id: 'world', url: 'https://example.com/world.js' } },
};

test("a sprite with an extension brings its address and Gandi's data", () => {
  const own = gandiProject('looks_show', { assets: [file('map', 'c3')] });
  const { project } = merged(own, gandiProject('world_load', THEIRS, ['a1.json', 'b2.json']));
  expect(project.json.gandi).toEqual({ ...THEIRS, assets: [file('map', 'c3'), ...THEIRS.assets] });
  expect([...project.assets.keys()]).toEqual(['a1.json', 'b2.json']);
});

test("a sprite of plain blocks brings none of Gandi's data", () => {
  expect(merged(storedProject({}), gandiProject('looks_show', THEIRS)).project.json.gandi).toBeUndefined();
});

test('every clashing variable gets a name of its own, in blocks and in properties', () => {
  const own = folderOf({ 'stage/main.js': 'let v1 = 0; let v2 = 0;', 'sprites/Cat/main.js': 'let g = 0;' });
  const theirs = folderOf({
    'stage/main.js': 'let g = 5;',
    'sprites/Dog/main.js': 'let v1 = 1; let v2 = 2; onFlag(() => { v1 = propertyOf("v2", "Dog") + g; });',
  });
  const after = Snapshot.ofProject(merged(own.project, theirs.project).project);
  expect(read(after, 'sprites/Dog/main.js')).toContain('v3 = propertyOf("v4", "Dog") + g2;');
  expect(read(after, 'stage/main.js')).toContain('let g2 = 5;');
});
