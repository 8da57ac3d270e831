import { afterAll, describe, expect, test } from 'vitest';
import type { Editor } from '../../src/blocks/index.ts';
import type { Project } from '../../src/project/model.ts';
import { FastHost, type InputEvent } from '../../src/runner/index.ts';
import { start } from '../runner/projects.ts';
import { programOf } from './programs.ts';
import { GANDI_CASES, RULE_CASES, RULE_FRAMES } from './rule-cases.ts';

const host = new FastHost();
afterAll(() => host.close());

async function saidAs(as: Editor, project: Project, input: InputEvent[] = [], ticks = 50) {
  return (await host.play(project, { as, seed: 1, ticks, steps: [start(RULE_FRAMES, input)] })).result.said.join();
}

test.each(RULE_CASES)('as Scratch and not as TurboWarp, %s', async (_, page, said) => {
  const project = programOf(page);
  expect(await saidAs('scratch', project)).toBe(said);
  expect(await saidAs('turbowarp', project)).not.toBe(said);
});

test.each(GANDI_CASES)('as Gandi, %s', async (_, page, said, pageOfDog?) => {
  expect(await saidAs('gandi', programOf(page, 'gandi', pageOfDog))).toBe(said);
});

test('passes that only throw random numbers away are skipped', async () => {
  const project = programOf('onFlag(() => { wait(random(0.1, 0.11)); say("done"); });');
  expect(await saidAs('scratch', project, [], 1e12)).toBe('done');
});

test('Scratch does not hear of Shift, and reads its name as S', async () => {
  const project = programOf('onFlag(() => { a = "shift"; say(keyPressed("any")); wait(0.1); say(keyPressed(a)); });');
  const press = (key: string, frame: number) => ({ frame, key, isDown: true });
  expect(await saidAs('scratch', project, [press('Shift', 0), press('s', 2)])).toBe('false,true');
  expect(await saidAs('gandi', project, [press('Shift', 0)])).toBe('true,true');
});

test("a variable that is not declared is the stage's in Scratch, and else the sprite's", async () => {
  const project = programOf('let lost = 0; onFlag(() => { lost = 5; });');
  project.json.targets[1]!.variables = {};
  const owners = async (as: Editor) => {
    const { result } = await host.play(project, { as, seed: 1, ticks: 9, steps: [start(1)] });
    return result.targets.filter(({ variables }) => variables.lost === '5').map(({ name }) => name);
  };
  expect([await owners('scratch'), await owners('gandi')]).toEqual([['Stage'], ['Cat']]);
});

test("a block whose variable has a wrong id finds its sprite's by name, as its page does", async () => {
  const project = programOf('let own = 0; onFlag(() => { own = 5; });');
  project.json.targets[1]!.variables = { otherId: ['own', 0] };
  const { result } = await host.play(project, { as: 'scratch', seed: 1, ticks: 9, steps: [start(1)] });
  expect(result.targets[1]!.variables).toEqual({ own: '5' });
});

describe("Gandi's custom blocks that report", () => {
  const project = programOf(
    'onFlag(() => { if (a > 0 && counted() > 0) {} say(a); }); function counted() { "plain return"; changeVariable(a, 1); return a; }',
    'gandi',
  );

  test('are called on both sides of "and"', async () => {
    expect([await saidAs('gandi', project), await saidAs('turbowarp', project)]).toEqual(['1', '0']);
  });

  test('are refused as Scratch', async () => {
    await expect(saidAs('scratch', project)).rejects.toMatchObject({ code: 'E_UNSUPPORTED' });
  });
});
