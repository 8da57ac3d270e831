import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { readSb3 } from '../../src/project/sb3.ts';
import type { Project } from '../../src/project/model.ts';
import { canvas } from '../../src/stage/native.ts';
import { block } from '../stage/scene.ts';
import { APPLES, under } from '../support/apples.ts';
import { contentsOf, writeFiles } from '../support/folders.ts';
import { agentIn, gameAt, STORES } from '../support/tools.ts';

const UNTOUCHED = 'onFlag(()=>{   setSize( 100 )   });';

/** The judge says what it learns through each kind of reference. */
const GAME = {
  ...APPLES,
  'stage/costumes/day.svg': block(480, 360, 'white'),
  'stage/costumes/night.svg': block(480, 360, 'navy'),
  'sprites/Judge/costumes/sit.svg': block(10, 10),
  'sprites/Judge/costumes/stand.svg': block(10, 30),
  'sprites/Judge/main.js': `let marks = [7];
onFlag(() => {
  wait(0);
  goTo("Basket");
  switchCostume("stand");
  switchBackdrop("night");
  say("Basket");
  say(join(yPosition(), propertyOf("speed", "Apple")));
  say(join(marks.length, propertyOf("score", "Stage")));
  say(costume("number"));
});
onBackdrop("night", () => { say("dark"); });
${UNTOUCHED}
`,
};
const JUDGE = 'sprites/Judge/main.js';
const SAID = ['Basket', '-1506', '10', '2', 'dark'];

function bitmap(width: number, height: number, colours = ['red']): Buffer {
  const sheet = canvas().createCanvas(width, height);
  const context = sheet.getContext('2d');
  colours.forEach((fillStyle, at) =>
    Object.assign(context, { fillStyle }).fillRect((at * width) / colours.length, 0, width, height),
  );
  return sheet.encodeSync('png');
}

function pixelAt(png: Uint8Array, x: number, y: number): number[] {
  const { createCanvas, Image } = canvas();
  const context = createCanvas(x + 1, y + 1).getContext('2d');
  context.drawImage(Object.assign(new Image(), { src: png }), 0, 0);
  return [...context.getImageData(x, y, 1, 1).data.subarray(0, 3)];
}

describe.each(STORES)('in %s', { timeout: 30_000 }, (path) => {
  async function game() {
    const { folder, agent, newAgent } = await gameAt(path, GAME);
    /** What a client that has never seen the project finds on disk. */
    const saved = async () => {
      await agentIn(folder)('pack', { path, output: 'copy.sb3' });
      const project = readSb3(readFileSync(join(folder, 'copy.sb3')), 'copy') as Project;
      return { ...project, sprite: (name: string) => project.json.targets.find((it) => it.name === name)! };
    };
    const said = async () => (await (await newAgent())('run', { frames: 3, screenshot: false })).said;
    const page = async (file: string): Promise<string> => (await agent('read', { file })).content;
    const lineOf = async (file: string, text: string) => ({
      file,
      line: (await page(file)).split('\n').findIndex((line) => line.includes(text)) + 1,
    });
    const seenAt = async (x: number, y: number) => pixelAt((await agent('screenshot')).picture.bytes, 240 + x, 180 - y);
    return { folder, agent, newAgent, saved, said, page, lineOf, seenAt };
  }

  test('a game plays the same after everything in it is renamed', async () => {
    const { agent, said, page, saved, lineOf } = await game();
    expect(await said()).toEqual(SAID);
    await agent('variable', { action: 'set', name: 'speed', visible: true });
    const { typed } = await agent('sprite', { action: 'rename', target: 'Basket', name: 'Bowl' });
    expect(typed).toEqual([await lineOf(JUDGE, 'say("Basket")')]);
    await agent('sprite', { action: 'rename', target: 'Apple', name: '苹果: "red"' });
    await agent('variable', { action: 'rename', name: 'speed', newName: 'fall speed' });
    await agent('variable', { action: 'rename', name: 'score', newName: '__proto__' });
    await agent('variable', { action: 'rename', name: 'marks', newName: 'points' });
    await agent('costume', { action: 'rename', target: 'Judge', name: 'stand', newName: 'up' });
    await agent('costume', { action: 'rename', target: 'stage', index: 1, newName: 'late' });

    expect(await said()).toEqual(SAID);
    expect((await agent('verify')).text).not.toMatch(/missing|There is no/);
    expect((await saved()).json.monitors).toMatchObject([
      { spriteName: '苹果: "red"', params: { VARIABLE: 'fall speed' }, visible: true },
    ]);
    expect(await page(JUDGE)).toContain(path === 'game' ? UNTOUCHED : 'setSize(100)');
  });

  test('a delete says what still refers to the thing, and undo brings it back', async () => {
    const { agent, folder, said, saved, lineOf } = await game();
    const files = (await saved()).assets.size;
    const before = contentsOf(folder);
    const { references } = await agent('sprite', { action: 'delete', target: 'Basket' });
    expect(references).toHaveLength(3);
    expect(references).toContainEqual(await lineOf(JUDGE, 'goTo('));
    await agent('undo');
    expect(contentsOf(folder)).toEqual(before);

    const deleted = await agent('variable', { action: 'delete', name: 'marks' });
    expect(deleted.references).toEqual([await lineOf(JUDGE, '.length')]);
    const costume = await agent('costume', { action: 'delete', target: 'Judge', name: 'stand' });
    expect(costume.references).toEqual([await lineOf(JUDGE, 'switchCostume')]);
    await expect(agent('costume', { action: 'delete', target: 'Judge', index: 0 })).rejects.toThrow('only costume');
    expect((await saved()).assets.size).toBe(files - 1);
    expect(await said()).toEqual(['Basket', '-1506', '00', '1', 'dark']);
  });

  test('a duplicate has its own variables and shares files, which outlive the original', async () => {
    const { agent, saved } = await game();
    expect((await agent('sprite', { action: 'duplicate', target: 'Apple' })).name).toBe('Apple2');
    await agent('variable', { action: 'set', scope: 'local', name: 'speed', value: 9 });
    await expect(agent('variable', { action: 'delete', name: 'speed' })).rejects.toThrow('Say which');
    const { sprite, assets } = await saved();
    expect(Object.values(sprite('Apple').variables)).toEqual([['speed', 6]]);
    expect(Object.values(sprite('Apple2').variables)).toEqual([['speed', 9]]);
    expect(Object.keys(sprite('Apple2').variables)).not.toEqual(Object.keys(sprite('Apple').variables));
    await agent('sprite', { action: 'delete', target: 'Apple' });
    expect((await saved()).assets.size).toBe(assets.size);
  });

  test("a selection is one client's default target, and follows a rename", async () => {
    const { agent, newAgent, saved } = await game();
    await agent('sprite', { action: 'select', target: 'Basket' });
    await agent('sprite', { action: 'rename', name: 'basket' });
    await agent('place', { x: 5, direction: 270, size: 50, visible: false, layer: 'back', draggable: true });
    const { sprite } = await saved();
    expect(sprite('basket')).toMatchObject({ x: 5, y: 0, direction: -90, size: 50, visible: false, layerOrder: 1 });
    await expect((await newAgent())('place', { x: 1, force: true })).rejects.toThrow('No sprite is selected');
    await agent('sprite', { action: 'delete', force: true });
    await expect(agent('place', { x: 1 })).rejects.toThrow('is gone');
  });

  test('costumes appear centred and at their own size, whole or cut from a sheet', async () => {
    const { agent, folder, seenAt, saved } = await game();
    writeFiles(folder, { 'art/walk.png': bitmap(80, 20, ['blue', 'lime']) });
    await agent('sprite', { action: 'create', name: 'Hero' });
    await agent('costume', { file: 'art/walk.png', columns: 2 });
    await agent('place', { x: 100, y: 100, costume: 'walk2' });
    expect([await seenAt(82, 108), await seenAt(118, 92)]).toEqual([
      [0, 255, 0],
      [0, 255, 0],
    ]);
    expect(await seenAt(122, 100)).toEqual([255, 255, 255]);

    const strip = '<svg viewBox="0 0 20 40"><rect y="20" width="20" height="20" fill="blue"/></svg>';
    await agent('costume', { svg: strip, rows: 2, name: 'blink' });
    await agent('place', { costume: 'blink2' });
    expect([await seenAt(100, 108), await seenAt(100, 92)]).toEqual([
      [0, 0, 255],
      [0, 0, 255],
    ]);
    const batch = [{ base64: bitmap(1920, 1080).toString('base64') }, { svg: block(4, 4), rotationCenterX: 0 }];
    expect((await agent('costume', { costumes: batch })).costumes).toEqual([
      { name: 'costume1', width: 480, height: 270 },
      { name: 'costume2', width: 4, height: 4 },
    ]);
    expect((await saved()).sprite('Hero').costumes.slice(4)).toMatchObject([
      { bitmapResolution: 2, rotationCenterX: 480, rotationCenterY: 270 },
      { rotationCenterX: 0, rotationCenterY: 2 },
    ]);
  });

  test('read shows a costume as a picture', async () => {
    const { agent } = await game();
    await agent('sprite', { action: 'create', name: 'Dot', svg: block(10, 10, 'blue') });
    await agent('costume', { base64: bitmap(8, 8).toString('base64'), name: 'red' });
    const file = 'sprites/Dot/costumes/costume1.svg';
    expect((await agent('read', { file })).content).toContain('<svg');
    expect(pixelAt((await agent('read', { file, picture: true })).picture.bytes, 5, 5)).toEqual([0, 0, 255]);
    const { picture } = await agent('read', { file: 'sprites/Dot/costumes/red.png' });
    expect(pixelAt(picture.bytes, 5, 5)).toEqual([255, 0, 0]);
    await expect(agent('read', { file: JUDGE, picture: true })).rejects.toThrow('no picture');
  });

  test('a sound is made, copied from a file, renamed and deleted', async () => {
    const { agent, folder, saved, page } = await game();
    await agent('sprite', { action: 'select', target: 'Judge' });
    await agent('sound', { name: 'beep', frequency: 500, seconds: 0.5, waveform: 'square' });
    const { sprite, assets } = await saved();
    const wav = Buffer.from(assets.get(sprite('Judge').sounds[0]!.md5ext!)!());
    const samples = Array.from({ length: (wav.length - 44) / 2 }, (_, at) => wav.readInt16LE(44 + 2 * at));
    const falls = samples.filter((sample, at) => sample < 0 && samples[at - 1]! > 0);
    expect([samples[0], samples.at(-1), falls.length]).toEqual([0, 0, 250]);

    writeFiles(folder, { 'Boop.WAV': wav });
    expect(await agent('sound', { file: 'Boop.WAV' })).toMatchObject({ name: 'Boop', seconds: 0.5 });
    await agent('patch', { edits: [{ file: JUDGE, old: 'say("dark");', new: 'playSound("beep"); playSound(2);' }] });
    await agent('sound', { action: 'rename', name: 'beep', newName: 'ping' });
    expect(await page(JUDGE)).toContain('playSound("ping")');
    const { references, renumbered } = await agent('sound', { action: 'delete', name: 'ping' });
    expect([references.length, renumbered.length]).toEqual([1, 0]);
    expect(await page(JUDGE)).toMatch(/playSound\("?1"?\)/);
    expect((await saved()).assets.size).toBe(assets.size);
  });

  test('creating a variable that exists keeps its value', async () => {
    const { agent, saved } = await game();
    await agent('variable', { action: 'create', name: 'lives', value: '3', visible: true });
    await agent('variable', { action: 'create', name: 'lives', type: 'list', value: 'a, 007, 2' });
    expect((await agent('variable', { action: 'create', name: 'lives', value: 9 })).text).toContain('keeps its value');
    await agent('variable', { action: 'create', name: 'speed', target: 'Basket' });
    await agent('variable', { action: 'set', name: 'lives', type: 'scalar', visible: false });
    const { sprite, json } = await saved();
    expect(Object.values(sprite('Stage').variables)).toContainEqual(['lives', 3]);
    expect(Object.values(sprite('Stage').lists)).toEqual([['lives', ['a', '007', 2]]]);
    expect(Object.values(sprite('Basket').variables)).toEqual([['speed', 0]]);
    expect(json.monitors).toMatchObject([{ params: { VARIABLE: 'lives' }, visible: false }]);
  });

  test('a bad name or a stray option is refused, and nothing changes', async () => {
    const { agent, folder } = await game();
    const before = contentsOf(folder);
    const refusals: [string, object, string][] = [
      ['sprite', { action: 'create', name: 'Apple' }, 'such as "Apple2"'],
      ['sprite', { action: 'create', name: ' ' }, 'not empty'],
      ['sprite', { action: 'rename', target: 'Apple', name: '_edge_' }, 'meaning of their own'],
      ['sprite', { action: 'delete', name: 'Apple' }, '"name" does not go with delete'],
      ['sprite', { action: 'delete', target: 'stage' }, 'The stage cannot'],
      ['costume', { target: 'Judge', name: 'sit', svg: block(1, 1) }, 'already'],
      ['costume', { target: 'Judge', svg: '<svg/>' }, 'has no size'],
      ['costume', { target: 'Judge', base64: bitmap(9, 9).toString('base64'), columns: 2 }, 'whole pixels'],
      ['costume', { target: 'Judge', base64: bitmap(9, 9).subarray(0, 30).toString('base64') }, 'cut short'],
      ['costume', { target: 'Judge', svg: block(9, 9).slice(0, -9) }, 'cut short'],
      ['costume', { target: 'Judge', file: '../elsewhere.png' }, 'working folder'],
      ['sound', { target: 'Judge', base64: 'AAAA', seconds: 1 }, '"seconds" does not go'],
      ['sound', { target: 'Judge', base64: 'AAAA' }, 'no WAV or MP3'],
      ['sound', { target: 'Judge', volume: 60 }, 'from 0 to 1'],
      ['variable', { action: 'create', name: 'speed' }, 'of "Apple"'],
      ['variable', { action: 'rename', name: 'speed', newName: 'size' }, 'propertyOf'],
      ['place', { target: 'stage', x: 1 }, 'The stage cannot'],
    ];
    for (const [tool, input, message] of refusals) await expect(agent(tool, input)).rejects.toThrow(message);
    expect(contentsOf(folder)).toEqual(before);
  });

  const OTHER = under('other', {
    'stage/main.js': 'let score = 50;\nlet speed = 2;\nlet unused = 0;',
    'sprites/Basket/costumes/box.svg': block(5, 5),
    'sprites/Basket/main.js': `let own = 4;
onFlag(() => { penDown(); showVariable(own); broadcast("go"); });
onMessage("go", () => { say(join(speed, join(score, propertyOf("own", "Basket")))); });`,
  });

  test('merged sprites keep working under new names', async () => {
    const { agent, folder, said, saved } = await game();
    writeFiles(folder, OTHER);
    const before = contentsOf(folder);
    await agent('merge', { from: 'other', dryRun: true });
    await agent('merge', { from: 'other', outPath: 'both.sb3' });
    expect(contentsOf(folder)).toEqual({ ...before, 'both.sb3': expect.any(String) });

    const { sprites, text } = await agent('merge', { from: 'other' });
    expect(sprites).toEqual(['Basket2']);
    expect(text).toContain('came as "speed2"');
    expect((await said()).sort()).toEqual([...SAID, '204'].sort());
    const { json, sprite } = await saved();
    expect(Object.values(sprite('Stage').variables).map(([name]) => name)).toEqual(['score', 'speed2']);
    expect(json).toMatchObject({ extensions: ['pen'], monitors: [{ spriteName: 'Basket2' }] });
  });

  test.each([
    ['replace', 'box'],
    ['scripts', 'basket'],
  ])('merging by %s takes the place of the sprite with that name', async (mode, costume) => {
    const { agent, folder, said, saved } = await game();
    writeFiles(folder, OTHER);
    await agent('merge', { from: 'other', targets: ['Basket'], mode });
    expect(await said()).toContain('204');
    const { json, sprite } = await saved();
    expect([json.targets.length, sprite('Basket').costumes[0]!.name]).toEqual([4, costume]);
  });
});

test('the comment beside a deleted variable does not pass to the script below', async () => {
  const page = 'sprites/Basket/more.js';
  const { agent } = await gameAt('game', {
    ...APPLES,
    [page]: 'let old = 1; // Unused.\nonFlag(() => { show(); });\n',
  });
  await agent('variable', { action: 'delete', name: 'old' });
  expect((await agent('read', { file: page })).content).toBe('// Unused.\n\nonFlag(() => { show(); });\n');
});
