import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import type { BlockJson, Project } from '../../src/project/model.ts';
import { readSb3 } from '../../src/project/sb3.ts';
import { APPLES } from '../support/apples.ts';
import { contentsOf } from '../support/folders.ts';
import { gameAt, STORES, type Agent } from '../support/tools.ts';

const CLICK = {
  page: 'onClick(() => { say("Hi"); });',
  xml: '<block type="event_whenthisspriteclicked"><next><block type="looks_say"><value name="MESSAGE"><shadow type="text"><field name="TEXT">Hi</field></shadow></value></block></next></block>',
};
const APPLE = 'sprites/Apple/main.js';

const startsOf = async (agent: Agent): Promise<string[]> =>
  (await agent('inspect', { target: 'Apple' })).targets[0].scripts.map(
    ({ source }: { source: string }) => /\w+/.exec(source)![0],
  );

const variablesOf = async (agent: Agent, target: string) => (await agent('inspect', { target })).targets[0].variables;

test('a function may have the name of a member that every object has', async () => {
  const { agent } = await gameAt('game');
  const page =
    'function toString() { say("a"); } function constructor() { say("b"); } onFlag(() => { toString(); constructor(); });';
  await agent('apply', { target: 'Basket', page });
  const { said } = await agent('run', { frames: 2, screenshot: false });
  expect(said).toEqual(['a', 'b']);
});

describe.each(STORES)('in %s', (path) => {
  describe.each(['page', 'xml'] as const)('from %s', (form) => {
    const click = { target: 'Apple', [form]: CLICK[form] };

    test.each([
      [{}, ['onClick'], 3],
      [{ mode: 'append' }, ['onFlag', 'onClone', 'function', 'onClick'], 0],
      [{ mode: 'replaceScript', script: 2 }, ['onFlag', 'onClick', 'function'], 1],
    ])('%j leaves %j, keeps the variables, and can be undone', async (options, starts, removed) => {
      const { agent, folder, newAgent } = await gameAt(path);
      const before = contentsOf(folder);
      const reply = await agent('apply', { ...click, ...options });
      expect(reply.text).toContain(`1 script added, ${removed} removed`);
      expect(await startsOf(await newAgent())).toEqual(starts);
      expect(await variablesOf(agent, 'Apple')).toEqual([{ name: 'speed', value: 6 }]);
      await agent('undo');
      expect(contentsOf(folder)).toEqual(before);
    });

    test('what inspect shows applies without a change', async () => {
      const { agent } = await gameAt(path);
      const { text } = await agent('inspect', { target: 'Apple', format: form === 'xml' ? 'xml' : 'pages' });
      expect(await agent('apply', { target: 'Apple', [form]: text })).toMatchObject({
        changed: [],
        added: 0,
        removed: 0,
      });
    });

    test('a dry run and an outPath leave the project alone', async () => {
      const { agent } = await gameAt(path);
      expect(await agent('apply', { ...click, dryRun: true })).toMatchObject({ added: 1, removed: 3 });
      await agent('apply', { ...click, outPath: 'copy.sb3' });
      expect(await startsOf(agent)).toHaveLength(3);
      await agent('open', { path: 'copy.sb3' });
      expect(await startsOf(agent)).toEqual(['onClick']);
    });

    test.each([
      ['global', 'stage'],
      ['local', 'Apple'],
    ])('old variables keep their values, and a new %s one goes to %s', async (scope, owner) => {
      const { agent } = await gameAt(path);
      const declarations = {
        page: 'let speed = 1, lives = 0;\nlet score = 5;',
        xml: '<variables><variable>speed</variable><variable>lives</variable><variable>score</variable></variables>',
      };
      await agent('apply', { target: 'Apple', mode: 'append', scope, [form]: declarations[form] + CLICK[form] });
      expect(await variablesOf(agent, owner)).toContainEqual({ name: 'lives', value: 0 });
      const all = [...(await variablesOf(agent, 'stage')), ...(await variablesOf(agent, 'Apple'))];
      expect(all.filter(({ name }) => name !== 'lives')).toEqual([
        { name: 'score', value: 0 },
        { name: 'speed', value: 6 },
      ]);
    });
  });

  test("someone else's newer scripts are not replaced until they have been seen", async () => {
    const { agent, newAgent } = await gameAt(path);
    await agent('inspect', { target: 'Apple', format: 'xml' });
    await (
      await newAgent()
    )('patch', { edits: [{ file: APPLE, old: ', 170', new: ', 160' }] });
    const replace = { target: 'Apple', page: CLICK.page, force: true };
    await expect(agent('apply', replace)).rejects.toMatchObject({ code: 'E_CONFLICT' });
    await expect(agent('apply', { ...replace, mode: 'replaceScript', script: 1 })).rejects.toMatchObject({
      code: 'E_CONFLICT',
    });
    await agent('inspect', { target: 'Apple', format: 'pages' });
    expect(await agent('apply', replace)).toMatchObject({ removed: 3 });
  });

  test("a number from the outline means the script that it showed, through one's own changes", async () => {
    const { agent, newAgent } = await gameAt(path);
    const second = { target: 'Apple', mode: 'replaceScript', script: 2, page: CLICK.page, force: true };
    await agent('inspect');
    await (
      await newAgent()
    )('apply', { ...second, script: 1, page: 'onFlag(() => {});\nonFlag(() => { show(); });' });
    await expect(agent('apply', second)).rejects.toMatchObject({ code: 'E_CONFLICT' });
    expect(await startsOf(agent)).toEqual(['onFlag', 'onFlag', 'onClone', 'function']);
    await agent('apply', second);
    await agent('apply', { ...second, page: 'onClick(() => { hide(); });' });
    expect(await startsOf(agent)).toEqual(['onFlag', 'onClick', 'onClone', 'function']);
  });

  test("errors have the line and column of the caller's own text", async () => {
    const { agent, folder } = await gameAt(path);
    const before = contentsOf(folder);
    const page = 'let speed = 1;\nonClick(() => {\n  fall(sped);\n});';
    await expect(agent('apply', { target: 'Apple', mode: 'append', page })).rejects.toThrow(
      /^page:3:8: .*Did you mean "speed"/,
    );
    expect(contentsOf(folder)).toEqual(before);
  });
});

test('a folder keeps page text as it was written, around the script and in it', async () => {
  const { agent, folder } = await gameAt('game', { ...APPLES, [APPLE]: APPLES[APPLE].replaceAll('\n', '\r\n') });
  const page = 'function fall(steps) { changeY(-steps) }';
  await agent('apply', { target: 'Apple', mode: 'replaceScript', script: 3, page });
  const expected = APPLES[APPLE].replace('function fall(steps) { changeY(0 - steps); }', page);
  expect(readFileSync(join(folder, 'game', APPLE), 'utf8')).toBe(expected.replaceAll('\n', '\r\n'));
});

test('replace takes the scripts of every page, once all have been read', async () => {
  const { agent } = await gameAt('game', { ...APPLES, 'sprites/Apple/more.js': 'onFlag(() => { show(); });\n' });
  await agent('read', { file: APPLE });
  await expect(agent('apply', { target: 'Apple', page: CLICK.page })).rejects.toThrow(
    'more.js, which you have not read',
  );
  await agent('read', { file: 'sprites/Apple/more.js' });
  expect(await agent('apply', { target: 'Apple', page: CLICK.page })).toMatchObject({ removed: 4, scripts: 1 });
});

test('a script chosen by block id stays put however it grows, its neighbours give way, and an appended one goes below the rest', async () => {
  const { agent, folder } = await gameAt('game.sb3');
  const tops = () => {
    const { json } = readSb3(readFileSync(join(folder, 'game.sb3')), 'game.sb3') as Project;
    const blocks = Object.entries(json.targets.find(({ name }) => name === 'Apple')!.blocks) as [string, BlockJson][];
    return blocks.filter(([, { topLevel }]) => topLevel).map(([id, block]) => ({ id, ...block }));
  };
  const [first, ...others] = tops();
  const page = `onClick(() => { ${'show(); '.repeat(40)} });`;
  await agent('apply', { target: 'Apple', mode: 'replaceScript', script: first!.next, page });
  await agent('apply', { target: 'Apple', mode: 'append', xml: CLICK.xml });
  const [grown, ...rest] = tops();
  expect(grown).toMatchObject({ opcode: 'event_whenthisspriteclicked', x: first!.x, y: first!.y });
  const step = rest[0]!.y! - others[0]!.y!;
  expect(rest.slice(0, 2)).toEqual(others.map((it) => ({ ...it, y: it.y! + step })));
  expect(rest[0]!.y).toBeGreaterThan(first!.y! + 41 * 48);
  expect(rest[2]!.y).toBeGreaterThan(rest[1]!.y! + 2 * 48);
});

test.each([
  [{}, 'exactly one of'],
  [{ ...CLICK }, 'exactly one of'],
  [{ page: CLICK.page, script: 1 }, 'go together'],
  [{ page: CLICK.page, mode: 'replaceScript', script: 4 }, 'Apple has 3 scripts'],
  [{ page: 'let speed = [];' }, 'is the variable "speed" already'],
])('%j is refused', async (options, message) => {
  const { agent } = await gameAt('game');
  await expect(agent('apply', { target: 'Apple', ...options })).rejects.toThrow(message);
});

test('inspect shows one script, and says where long XML goes on', async () => {
  const { newAgent } = await gameAt('game');
  const agent = await newAgent({ maxTextChars: 1500 });
  expect((await agent('inspect', { target: 'Apple', script: 3 })).text).toBe(
    'function fall(steps) { changeY(0 - steps); }',
  );
  const { text, content } = await agent('inspect', { includeXml: true });
  const line = Number(/Read on from line (\d+)/.exec(text)![1]);
  expect((await agent('inspect', { format: 'xml', line })).text.split('\n')[0]).toBe(content.split('\n')[line - 1]);
});

test('a sprite named Stage is left alone when the stage is meant', async () => {
  const { agent } = await gameAt('game', { ...APPLES, 'sprites/Stage/main.js': CLICK.page });
  const { changed } = await agent('apply', { target: 'stage', page: 'onFlag(() => { score = 1; });' });
  expect(changed).toEqual(['stage/main.js']);
});

test.each(STORES)('in %s, the reply names each written value that was not taken', async (path) => {
  const { agent } = await gameAt(path);
  const append = (page: string) => agent('apply', { target: 'Basket', mode: 'append', page });
  expect((await append('let hp = 1, bag = [1, 2], same = 3;')).keptValues).toEqual([]);
  const { keptValues, text } = await append('let hp = 50, bag = ["1,2"], same = "3", score = 8;');
  expect(keptValues).toEqual(['hp', 'bag', 'score']);
  expect(text).toContain('"hp" exists and keeps its value');
  expect((await append('let hp, bag = list("bag");')).keptValues).toEqual([]);
});
