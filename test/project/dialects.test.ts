import { afterAll, describe, expect, test } from 'vitest';
import { toGandi, toTurboWarp } from '../../src/project/dialects/index.ts';
import type { BlockJson, Project, Target } from '../../src/project/model.ts';
import { FastHost } from '../../src/runner/index.ts';
import { block, call, change, changeX, game, onFlag, recipe, say, start, type Block } from '../runner/projects.ts';
import { defineWithoutRefresh as define } from '../runner/projects.ts';

const host = new FastHost();
afterAll(() => host.close());
const play = async (project: Project) => (await host.play(project, recipe(start(1)))).result;

const marked = (it: Block, keys: object): Block => ({ ...it, mutation: { ...it.mutation, ...keys } });
const global = (it: Block) => marked(it, { isglobal: 'true' });
const gandiValue = (name: string) => ({ ...call(name), opcode: 'procedures_call_with_return' });
const gandiReturn = (value: number | Block) => block('procedures_return', { RETURN: value });

const blocksOf = (project: Project, opcode: string) =>
  (Object.values(project.json.targets[1]!.blocks) as BlockJson[]).filter((it) => it.opcode === opcode);

/** Box with its scripts, after a sprite named Library with others. */
function withLibrary(library: Block[][], scripts: Block[][], sprite: Partial<Target> = {}): Project {
  const project = game(scripts, { sprite });
  const [stage, box] = project.json.targets as [Target, Target];
  const owner = { ...game(library, { sprite }).json.targets[1]!, name: 'Library' };
  return { ...project, json: { ...project.json, targets: [stage, owner, box] } };
}

test('a project with neither editor’s blocks is left as it is', () => {
  const project = game([onFlag(call('jump')), define('jump', changeX(1))]);
  expect(toTurboWarp(project)).toBe(project);
  expect(toGandi(project)).toBe(project);
});

describe('return blocks', () => {
  const gandi = game([onFlag(say(gandiValue('answer'))), define('answer', gandiReturn(42), say('too far'))]);
  const turboWarp = game([
    onFlag(say(marked(call('answer'), { return: '1' }))),
    define('answer', block('procedures_return', { VALUE: 42 })),
  ]);

  test('Gandi’s report their value, and end the custom block', async () => {
    expect((await play(gandi)).said).toEqual(['42']);
  });

  test('TurboWarp’s become Gandi’s, with the definition marked as a reporter', () => {
    const translated = toGandi(turboWarp);
    expect(blocksOf(translated, 'procedures_call')).toEqual([]);
    expect(blocksOf(translated, 'procedures_return')[0]!.inputs).toEqual({ RETURN: [1, [10, '42']] });
    for (const opcode of ['procedures_call_with_return', 'procedures_prototype']) {
      const { mutation } = blocksOf(translated, opcode)[0]!;
      expect(mutation).toMatchObject({ proccode: 'answer', isreporter: 'true', isglobal: 'false' });
      expect(mutation).not.toHaveProperty('return');
    }
  });

  test('there and back plays the same', async () => {
    expect((await play(toTurboWarp(toGandi(turboWarp)))).said).toEqual(['42']);
  });

  test('the original is not changed, and a second translation changes nothing', () => {
    const before = structuredClone(gandi.json);
    const translated = toTurboWarp(gandi);
    expect(gandi.json).toEqual(before);
    expect(toTurboWarp(translated)).toBe(translated);
    expect(toGandi(gandi)).toBe(gandi);
  });
});

describe('global custom blocks', () => {
  test('act on the sprite that calls them, and on its variables', async () => {
    const library = [define('step', changeX(5), change('steps', 1))];
    const { targets } = await play(
      withLibrary(library, [onFlag(global(call('step')))], { variables: { steps: ['steps', 0] } }),
    );
    expect(targets.slice(1)).toMatchObject([
      { name: 'Library', x: 0, variables: { steps: '0' } },
      { name: 'Box', x: 5, variables: { steps: '1' } },
    ]);
  });

  test('call one another and report values', async () => {
    const library = [define('outer', gandiReturn(global(gandiValue('inner')))), define('inner', gandiReturn(7))];
    expect((await play(withLibrary(library, [onFlag(say(global(gandiValue('outer'))))]))).said).toEqual(['7']);
  });

  test('a call that is not global finds no other sprite’s definition', async () => {
    const library = [define('hidden', say('hidden')), define('shared', say('shared'))];
    expect((await play(withLibrary(library, [onFlag(call('hidden'), global(call('shared')))]))).said).toEqual([
      'shared',
    ]);
  });

  test('a running script is still known by its own top block', async () => {
    const scripts = [onFlag(global(call('step')), block('control_wait', { DURATION: 9 }))];
    const { running } = await play(withLibrary([define('step', changeX(5))], scripts));
    expect(running).toEqual([{ target: 'Box', topBlockId: 'script0', count: 1 }]);
  });

  test("one that calls a block private to its sprite gets that one, and not the caller's", async () => {
    const library = [define('shared', call('mine'), call('lost')), define('mine', say('library'))];
    const scripts = [
      onFlag(global(call('shared')), call('mine')),
      define('mine', say('box')),
      define('lost', say('no')),
    ];
    expect((await play(withLibrary(library, scripts))).said).toEqual(['library', 'box']);
  });

  test("one that the caller also defines is the first sprite's", async () => {
    const scripts = [onFlag(global(call('twin')), call('twin')), define('twin', say('box'))];
    expect((await play(withLibrary([define('twin', say('library'))], scripts))).said).toEqual(['library', 'box']);
  });
});
