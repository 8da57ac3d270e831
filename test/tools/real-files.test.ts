// Files as other editors and compilers save them.
import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync, zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { writeArchive } from '../../src/project/archive.ts';
import type { Target } from '../../src/project/model.ts';
import { block, PICTURE, sb3With, type Damage } from '../check/small-project.ts';
import { SQUARE } from '../runner/projects.ts';
import { blocksOf, folderWith } from '../support/archives.ts';
import { agentIn } from '../support/tools.ts';

/** The small project, which clones itself for ever unless this is taken out. */
const gameWith = (damage: Damage) =>
  sb3With((parts) => {
    parts.blocks.if.next = null;
    damage(parts);
  });

const textOf = (bytes: Uint8Array) => Buffer.from(unzipSync(bytes)['project.json']!).toString();
const withText = (text: string) => zipSync({ ...unzipSync(gameWith(() => {})), 'project.json': Buffer.from(text) });

async function throughPages(damage: Damage, edit = (page: string) => page) {
  const { agent, folder, jsonOf } = folderWith({ 'in.sb3': gameWith(damage) });
  await agent('unpack', { path: 'in.sb3', folder: 'game' });
  const page = join(folder, 'game/sprites/Cat/main.js');
  writeFileSync(page, edit(readFileSync(page, 'utf8')));
  // A new client has only the files to go by.
  const { text } = await agentIn(folder)('pack', { path: 'game', output: 'out.sb3' });
  const json = jsonOf('out.sb3');
  return { agent, text, page, json, stage: json.targets[0]!, cat: json.targets[1]! };
}

describe("what TurboWarp's loader takes", () => {
  const plain = textOf(gameWith(() => {}));

  test('of two entries with one name, the last counts', async () => {
    const entry = (name: string, text: string): [string, () => Uint8Array] => [name, () => Buffer.from(text)];
    const bytes = writeArchive([
      entry('project.json', '{}'),
      entry(PICTURE, SQUARE),
      entry(PICTURE, SQUARE),
      entry('project.json', plain),
    ]);
    expect((await folderWith({ 'a.sb3': bytes }).agent('run', { path: 'a.sb3', frames: 1 })).text).toContain(
      'score = 1',
    );
  });

  test('project.json with no zip around it plays', async () => {
    expect((await folderWith({ 'a.sb3': plain }).agent('run', { path: 'a.sb3', frames: 1 })).text).toContain(
      'score = 1',
    );
  });

  test('a bare Infinity or NaN is kept as text', async () => {
    const bytes = withText(plain.replace('["score",0]', '["score",-Infinity],"n":["n",NaN]'));
    const { agent, folder, jsonOf } = folderWith({ 'a.sb3': bytes });
    await agent('unpack', { path: 'a.sb3', folder: 'game' });
    await agentIn(folder)('pack', { path: 'game', output: 'b.sb3' });
    expect(jsonOf('b.sb3').targets[0]!.variables).toEqual({ scoreId: ['score', '-Infinity'], n: ['n', 'NaN'] });
  });

  test('JSON that ends inside a comment is refused', async () => {
    const { agent } = folderWith({ 'a.sb3': withText('{"targets": /* ') });
    await expect(agent('verify', { path: 'a.sb3' })).rejects.toThrow('is not JSON');
  });

  test('objects and arrays in variables and lists come back, and Scratch is not offered them', async () => {
    const variables = { scoreId: ['score', { x: 1 }], pair: ['pair', [1, 2]], none: ['none', null] };
    const lists = { rows: ['rows', [{ a: 1 }, [2], 3]] };
    const { agent, stage } = await throughPages((parts) => Object.assign(parts.stage, { variables, lists }));
    expect([stage.variables, stage.lists]).toEqual([variables, lists]);
    expect(await agent('verify', { path: 'in.sb3' })).toMatchObject({ ok: true, opensIn: ['turbowarp'] });
    expect((await agent('export', { path: 'in.sb3', output: 's.sb3', for: 'scratch' })).failure).toBeDefined();
  });

  test('a costume that came with no centre gets none', async () => {
    expect((await throughPages(() => {})).cat.costumes[0]).not.toHaveProperty('rotationCenterX');
  });

  test('errors that a project came with are packed, and a new one is not', async () => {
    const { agent, text, page, cat } = await throughPages(({ blocks, cat: sprite }) => {
      blocks.move.opcode = 'motion_hover';
      sprite.rotationStyle = 'spin';
    });
    expect(text).toContain('2 errors that it came with');
    expect([blocksOf(cat, 'motion_hover').length, cat.rotationStyle]).toEqual([1, 'spin']);
    await agent('sprite', { path: 'game', action: 'create', name: 'Dog' });
    await agent('pack', { path: 'game', output: 'out.sb3' });
    appendFileSync(page, 'onFlag(() => { block("motion_swim"); });');
    await expect(agent('pack', { path: 'game', output: 'out.sb3' })).rejects.toThrow('motion_swim');
  });

  test('a Scratch 2 file that is saved as an .sb3 is converted', async () => {
    const stage =
      '{"objName":"Stage","variables":[{"name":"n","value":NaN}],"costumes":[{"costumeName":"a","baseLayerID":0,"baseLayerMD5":"a.svg"}]}';
    const { agent, jsonOf } = folderWith({
      'old.sb2': zipSync({ 'project.json': Buffer.from(stage), '0.svg': Buffer.from(SQUARE) }),
    });
    await agent('save', { from: 'old.sb2', path: 'new.sb3' });
    expect(jsonOf('new.sb3').targets[0]!.isStage).toBe(true);
  });
});

describe.each(['scratch', 'turbowarp', 'gandi'])('what the newest Scratch saves is exported for %s', (editor) => {
  async function exported(damage: Damage) {
    const { agent, jsonOf } = folderWith({ 'in.sb3': gameWith(damage) });
    expect((await agent('export', { path: 'in.sb3', output: 'out.sb3', for: editor })).failure).toBeUndefined();
    return jsonOf('out.sb3').targets[1]!;
  }

  test('a prototype that is no shadow', async () => {
    const cat = await exported(({ blocks }) => {
      blocks.label.shadow = false;
      blocks.define.inputs = { custom_block: [2, 'label'] };
    });
    expect(cat.blocks).toMatchObject({ label: { shadow: true }, define: { inputs: { custom_block: [1, 'label'] } } });
  });

  test('a variable with no id', async () => {
    const cat = await exported(({ blocks }) => (blocks.move.inputs = { DY: [3, [12, 'score', null], [4, '1']] }));
    expect(blocksOf(cat, 'motion_changeyby')[0]!.inputs!.DY![1]).toEqual([12, 'score', 'scoreId']);
  });
});

test('in Gandi, a square of the grid is 40 steps', async () => {
  const { agent } = folderWith({
    'a.sb3': gameWith(({ blocks }) =>
      Object.assign(blocks.move, { opcode: 'motion_movegrids', inputs: { GRIDS: [1, [4, '2']] } }),
    ),
  });
  expect((await agent('run', { path: 'a.sb3', frames: 1 })).text).toContain('Cat: x 80, y 0');
});

describe('PenguinMod', () => {
  const KEYS = { returns: 'false', edited: 'true', optype: '"statement"', color: '["#59C059"]' };
  const penguin =
    (damage: Damage): Damage =>
    (parts) => {
      parts.json.meta = { semver: '3.0.0', platform: { name: 'PenguinMod' } };
      damage(parts);
    };

  test('keys of mutations and types of fields last through pages, also in a script that was edited', async () => {
    const { cat, page } = await throughPages(
      penguin(({ blocks, cat: sprite }) => {
        for (const { mutation } of [blocks.call, blocks.label]) Object.assign(mutation!, KEYS);
        blocks.set.fields = { VARIABLE: ['score', 'scoreId', ''] };
        blocks.move.inputs = { DY: [3, 'n', [4, '1']] };
        const mutation = { tagName: 'mutation', children: [], color: KEYS.color };
        sprite.blocks.n = block('argument_reporter_string_number', 'move', { fields: { VALUE: ['n'] }, mutation });
      }),
      (text) => text.replace('score = 1;', 'show(); score = 2;').replace('changeY(', 'hide(); changeY('),
    );
    expect(readFileSync(page, 'utf8')).toContain('hide(); changeY(param("n"))');
    expect(blocksOf(cat, 'procedures_call')[0]!.mutation).toMatchObject(KEYS);
    expect(blocksOf(cat, 'procedures_prototype')[0]!.mutation).toMatchObject(KEYS);
    expect(blocksOf(cat, 'argument_reporter_string_number')[0]!.mutation!.color).toBe(KEYS.color);
    expect(blocksOf(cat, 'data_setvariableto')[0]!.fields).toEqual({ VARIABLE: ['score', 'scoreId', ''] });
  });

  test.each<[string, Damage]>([
    ['the block "looks_setStretch"', ({ blocks }) => (blocks.move.opcode = 'looks_setStretch')],
    ['the extension "jgTween"', ({ blocks }) => (blocks.move.opcode = 'jgTween_tween')],
    [
      'the custom reporter "jump"',
      ({ blocks, cat }) => {
        blocks.call.mutation!.returns = 'true';
        blocks.if.inputs = { CONDITION: [3, 'call', 'tick'] };
        cat.blocks.tick = block('checkbox', 'if', { shadow: true, fields: { CHECKBOX: ['FALSE'] } });
      },
    ],
    ['the rotation style "look at"', ({ cat }) => (cat.rotationStyle = 'look at')],
    [
      '"up-down" in "motion_setrotationstyle"',
      ({ blocks }) =>
        Object.assign(blocks.move, { opcode: 'motion_setrotationstyle', inputs: {}, fields: { STYLE: ['up-down'] } }),
    ],
    [
      'the kind of value in "score"',
      ({ stage }) => Object.assign(stage.variables, { scoreId: ['score', { customType: true }] }),
    ],
  ])('%s is packed, and refused by name in a run and an export', async (name, damage) => {
    const { agent } = await throughPages(penguin(damage));
    expect(await agent('verify', { path: 'out.sb3' })).toMatchObject({ ok: true, opensIn: ['penguinmod'] });
    await expect(agent('run', { path: 'out.sb3', frames: 1 })).rejects.toThrow(`cannot play ${name}`);
    expect((await agent('export', { path: 'out.sb3', output: 'a.html' })).obstacles[0]).toContain(name);
  });

  test('a project with nothing of its own plays, and is packed under its own ending', async () => {
    const { agent } = await throughPages(penguin(() => {}));
    await agent('pack', { path: 'game', output: 'out.pmp' });
    expect((await agent('run', { path: 'out.pmp', frames: 1 })).text).toContain('Cat: x 0, y 10');
  });
});

describe('sprite files', () => {
  function spriteFile() {
    const { 'project.json': text, ...files } = unzipSync(gameWith(() => {}));
    const { layerOrder, ...cat } = JSON.parse(Buffer.from(text!).toString()).targets[1] as Target;
    return zipSync({ ...files, 'sprite.json': Buffer.from(JSON.stringify({ ...cat, own: 'key' })) });
  }

  test('one is merged, with the globals that its blocks name', async () => {
    const { agent } = folderWith({ 'cat.sprite3': spriteFile() });
    await agent('new', { path: 'game' });
    expect((await agent('merge', { from: 'cat.sprite3' })).sprites).toEqual(['Cat']);
    expect((await agent('read', { file: 'stage/main.js' })).text).toContain('let score = 0;');
    expect((await agent('run', { frames: 1 })).text).toContain('Cat: x 0, y 10');
  });

  test('one stays a sprite file when it is edited, or unpacked and packed', async () => {
    const { agent, folder, entriesOf, jsonOf } = folderWith({ 'cat.sprite3': spriteFile() });
    await agent('apply', { path: 'cat.sprite3', target: 'Cat', mode: 'append', page: 'onFlag(() => { hide(); });' });
    await agent('unpack', { path: 'cat.sprite3', folder: 'cat' });
    await agentIn(folder)('pack', { path: 'cat', output: 'again.sprite3' });
    for (const file of ['cat.sprite3', 'again.sprite3']) {
      const cat = jsonOf<Target>(file, 'sprite.json');
      expect([
        Object.keys(entriesOf(file))
          .map((name) => name.split('.')[1])
          .sort(),
        cat.own,
        blocksOf(cat, 'looks_hide').length,
      ]).toEqual([['json', 'svg', 'wav'], 'key', 1]);
    }
    await agent('save', { from: 'cat.sprite3', path: 'cat.sb3' });
    expect(jsonOf('cat.sb3').targets.map(({ name }) => name)).toEqual(['Stage', 'Cat']);
  });

  test('what one cannot hold is refused, and export takes one sprite out', async () => {
    const { agent, jsonOf } = folderWith({
      'game.sb3': gameWith(({ json, stage, cat }) => {
        stage.variables = { scoreId: ['score', 5] };
        json.targets.push({ ...cat, name: 'Dog', layerOrder: 2 });
      }),
    });
    const options = { path: 'game.sb3', output: 'dog.sprite3' };
    await expect(agent('save', { from: 'game.sb3', path: 'dog.sprite3' })).rejects.toThrow('holds one sprite');
    await expect(agent('export', options)).rejects.toThrow('Name it with "sprite"');
    expect((await agent('export', { ...options, sprite: 'Dog' })).text).toContain('"score" starts empty');
    expect(jsonOf('dog.sprite3', 'sprite.json')).toMatchObject({ name: 'Dog', isStage: false });
  });
});
