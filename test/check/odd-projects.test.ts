// Faults that other tools have had with real files.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { APPLES } from '../support/apples.ts';
import { contentsOf, tempFolder, writeFiles } from '../support/folders.ts';
import { blocksOf, CAT, edit, read, reopened, targetNamed, withCatPage } from '../support/pages.ts';
import { agentIn, gameAt, STORES } from '../support/tools.ts';
import { block, rulesOf, sb3With, snapshotWith, type Damage } from './small-project.ts';

const BASKET = 'sprites/Basket/main.js';

const played = (damage: Damage) =>
  agentIn(tempFolder({ 'game.sb3': sb3With(damage) }))('run', { path: 'game.sb3', frames: 2, screenshot: false });

const inFlag = (body: string) => `onFlag(() => { ${body} });`;

test('a script whose id is empty is flagged, and that id is never written again', async () => {
  const broken = snapshotWith(({ cat }) => (cat.blocks[''] = block('event_whenthisspriteclicked', null, { y: 900 })));
  expect(await rulesOf(broken)).toEqual(['bad-id']);
  const edited = edit(broken, { [CAT]: read(broken, CAT).replace('onClick(() => {', '$& show();') });
  for (const snapshot of [edited, reopened(broken)])
    expect(Object.keys(targetNamed(snapshot, 'Cat').blocks)).not.toContain('');
});

test.each(['x', 'xPosition()', 'items.item(1)', 'mouseDown()'])(
  '%s in any boolean slot is written with no shadow',
  (reporter) => {
    const value = `condition(${reporter})`;
    const page = inFlag(`if (${value}) {} waitUntil(!${value}); x = ${value} && ${value}; act(${value});`);
    const cat = targetNamed(withCatPage(`${page} function act(a) { "define act {a:boolean}"; }`), 'Cat');
    const holders = ['control_if', 'operator_not', 'operator_and', 'procedures_call'].flatMap((it) =>
      blocksOf(cat, it),
    );
    const inputs = holders.flatMap(({ inputs }) => Object.values(inputs!));
    expect(inputs).toEqual(Array(5).fill([2, expect.anything()]));
  },
);

test.each(STORES)('an undeclared variable is an error in %s, and no file is written or changed', async (path) => {
  const { folder, agent } = await gameAt(path);
  await agent('save', { path: 'copy.sb3' });
  const before = contentsOf(folder);
  const write = agent('write', { file: BASKET, content: inFlag('lives += 1;') });
  await expect(write).rejects.toThrow('There is no variable "lives"');
  expect(contentsOf(folder)).toEqual(before);
  writeFiles(folder, { [`game/${BASKET}`]: inFlag('lives += 1;') });
  await expect(agent('pack', { path: 'game', output: 'copy.sb3' })).rejects.toThrow('There is no variable "lives"');
  expect(readFileSync(join(folder, 'copy.sb3'), 'latin1')).toBe(before['copy.sb3']);
});

test('a project with no monitors key has none', async () => {
  const snapshot = snapshotWith(({ json }) => Reflect.deleteProperty(json, 'monitors'));
  expect([snapshot.project.json.monitors, await rulesOf(snapshot)]).toEqual([[], []]);
});

test('a variable and a list of one name are kept apart, in pages and in results', async () => {
  const twins: Damage = ({ stage, blocks }) => {
    stage.lists.listId = ['score', ['a']];
    Object.assign(blocks.move, {
      opcode: 'data_addtolist',
      inputs: { ITEM: [1, [10, 'b']] },
      fields: { LIST: ['score', 'listId'] },
    });
  };
  const cat = targetNamed(reopened(snapshotWith(twins)), 'Cat');
  const fields = ['data_setvariableto', 'data_addtolist'].map((opcode) => blocksOf(cat, opcode)[0]!.fields);
  expect(fields).toEqual([{ VARIABLE: ['score', 'scoreId'] }, { LIST: ['score', 'listId'] }]);
  const [stage] = (await played(twins)).targets;
  expect([String(stage.variables.score), stage.lists.score]).toEqual(['1', ['a', 'b']]);
});

test('an if with a null substack and no condition is printed as an empty if', async () => {
  const snapshot = snapshotWith(({ blocks }) => (blocks.if.inputs = { SUBSTACK: [1, null] }));
  expect(read(snapshot, CAT)).toMatch(/if \(null\) \{\s*\}/);
  expect(await rulesOf(snapshot)).toEqual([]);
});

test.each(['null', null, true, false])('a warp of %j is accepted', async (warp) => {
  const damage: Damage = ({ blocks }) => (blocks.call.mutation!.warp = blocks.label.mutation!.warp = warp);
  expect(await rulesOf(snapshotWith(damage))).toEqual([]);
  expect(read(snapshotWith(damage), CAT).includes('without screen refresh')).toBe(warp === true);
  expect((await played(damage)).targets[1].y).toBe(10);
});

test('a sprite that moves and bounces for ever stays on the stage', async () => {
  const { agent } = await gameAt('game', {
    ...APPLES,
    [BASKET]: inFlag('while (true) { move(10); ifOnEdgeBounce(); }'),
  });
  const { targets } = await agent('run', { frames: 40, screenshot: false });
  const { x, direction } = targets.find(({ name }: { name: string }) => name === 'Basket');
  // 80 wide, it meets the edge at x 200 in frame 20.
  expect([direction, Math.abs(x) <= 20]).toEqual([-90, true]);
});

test('a variable field with a null id is looked up by name', async () => {
  const damage: Damage = ({ blocks }) => (blocks.set.fields = { VARIABLE: ['score', null] });
  expect(read(snapshotWith(damage), CAT)).toContain('score = 1;');
  expect(await rulesOf(snapshotWith(damage))).toEqual([]);
  expect(String((await played(damage)).targets[0].variables.score)).toBe('1');
});

test('the words of a menu are translated, and a stored word that does nothing is reported', async () => {
  const cat = targetNamed(withCatPage(inFlag('createClone("myself");')), 'Cat');
  expect(blocksOf(cat, 'control_create_clone_of_menu')[0]!.fields!.CLONE_OPTION![0]).toBe('_myself_');
  expect(await rulesOf(snapshotWith(({ blocks }) => (blocks.menu.fields = { CLONE_OPTION: ['myself'] })))).toEqual([
    'missing-name',
  ]);
});

test.each(['right arrow', 'ArrowRight'])('the key %s reaches the game', async (key) => {
  const { agent } = await gameAt('game');
  const { targets } = await agent('run', { frames: 10, screenshot: false, input: [{ frame: 0, key }] });
  expect(targets).toContainEqual(expect.objectContaining({ name: 'Basket', x: 80 }));
});

test.each(['createClone("Dgo")', 'goTo("Dgo")', 'x = touching("Dgo")', 'x = propertyOf("size", "Dgo")'])(
  '%s is refused',
  (call) => {
    expect(() => withCatPage(inFlag(call)).project).toThrow('Did you mean "Dog"?');
  },
);
