import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { APPLES, HOLD_RIGHT, under } from '../support/apples.ts';
import { tempFolder } from '../support/folders.ts';
import { cli, targetIn } from '../support/gandi.ts';
import { gameAt } from '../support/tools.ts';
import { box, FRAGILE, GARDEN, PRYING } from './garden.ts';

const agentFor = async (files: object = APPLES) => (await gameAt('game', files as Record<string, string>)).agent;

describe('setup', () => {
  it("outlasts the flag's own resets, and is reported as staged", async () => {
    const result = await (
      await agentFor()
    )('run', { frames: 3, input: HOLD_RIGHT, setup: { score: 4, 'Basket.x': 100 } });
    expect([targetIn(result, 'Stage').variables.score, targetIn(result, 'Basket').x]).toEqual(['4', 116]);
    expect(result.text).toContain('Staged by hand, not reached by play: score is 4, Basket.x is 100.');
  });

  it('sets lists, looks and clones at once in a paused run, and can send a message', async () => {
    const agent = await agentFor(GARDEN);
    await agent('run');
    const setup = {
      items: [1, 'two'],
      'Cat.costume': 'SIT',
      'Cat.visible': false,
      'Bug.clones.lowest().id': 9,
      broadcast: 'never',
    };
    const condition =
      'items == "1 two" && Cat.costume == "sit" && !Cat.visible && Bug.clones.some(b => b.id == 9) && score == 0';
    expect(await agent('assert', { greenFlag: false, frames: 1, setup, condition })).toMatchObject({ passed: true });
  });

  it('sets a variable named __proto__', async () => {
    const agent = await agentFor({ 'stage/main.js': 'let __proto__ = 0;' });
    const setup = JSON.parse('{"__proto__": 3}');
    expect(await agent('assert', { setup, condition: '__proto__ == 3' })).toMatchObject({ passed: true });
  });

  it('says so when a late reset undoes it', async () => {
    const agent = await agentFor({ 'stage/main.js': 'let score = 0;\nonFlag(() => { wait(0.2); score = 0; });' });
    expect((await agent('run', { setup: { score: 4 } })).text).toContain('The project put score back to 0');
  });

  it.each([
    [{ scor: 1 }, 'Did you mean "score"?'],
    [{ 'Basket.x': 'left' }, 'Give a number'],
    [{ score: [1] }, 'Give one value'],
    [{ 'score + 1': 1 }, 'A setup sets variables'],
    [{ 'Basket.clones.lowest().x': 1 }, 'no such clone'],
  ])('refuses %j', async (setup, advice) => {
    await expect((await agentFor())('run', { setup })).rejects.toThrow(advice);
  });
});

describe('until', () => {
  it('ends the run at the first frame that leaves it true, and lets go of keys that were to be let go', async () => {
    const agent = await agentFor();
    const input = [...HOLD_RIGHT, { frame: 40, key: 'right arrow', isDown: false }];
    expect(await agent('run', { input, until: 'Basket.x > 20' })).toMatchObject({
      frames: 3,
      until: { reached: true },
    });
    expect(targetIn(await agent('run', { greenFlag: false }), 'Basket').x).toBe(24);
  });

  it('fails the run if it never comes true', async () => {
    const { failure, frames } = await (await agentFor())('run', { until: 'score == 9' });
    expect([failure, frames]).toEqual(['The run ended before `score == 9` came true.', 1800]);
  });
});

describe('input that reacts', () => {
  const QUIZ = {
    'stage/main.js':
      'let a = 0;\nlet right = 0;\nlet clicks = 0;\nlet taps = 0;\nonKey("space", () => { taps += 1; });',
    'sprites/Mole/costumes/mole.svg': box(20, 20),
    'sprites/Mole/main.js': `onFlag(() => { repeat(3, () => { a = random(1, 999); ask("Double it"); if (answer() == a * 2) right += 1; }); });
onClick(() => { clicks += 1; goToXY(random(-200, 200), random(-150, 150)); });`,
  };

  it.each([1, 2, 3])('follows the apple with seed %d, in one piece or replayed by a new process', (seed) => {
    const gandi = cli(tempFolder(under('game', APPLES)));
    const input = JSON.stringify([
      { key: 'right arrow', while: 'Apple.clones.lowest().x > Basket.x + 8' },
      { key: 'left arrow', while: 'Apple.clones.lowest().x < Basket.x - 8' },
    ]);
    gandi.json('run', 'game', '--seed', seed, '--input', input, '--until', 'score == 1', '--frames', 60);
    expect(gandi.json('assert', 'game', 'score == 1 && !keyPressed("any")', '--continue', '--frames', 0).passed).toBe(
      true,
    );
  });

  it.each<[object, string]>([
    [{ answerWith: 'a * 2' }, 'right == 3'],
    [{ answer: 'no', when: 'question() == "double it"', once: true }, 'answer() == "no" && asking()'],
    [{ x: 'Mole.x', y: 'Mole.y', click: true, when: 'clicks < 4' }, 'clicks == 4 && !mouseDown()'],
    [{ frame: 5, x: 'Mole.x', y: 'Mole.y', click: true }, 'clicks == 1'],
    [{ x: 'frame', y: 7 }, 'mouseX() == 29 && mouseY() == 7 && clicks == 0'],
    [{ key: 'space', while: 'frame > 3 && frame < 18' }, 'taps == 1'],
    [{ key: 'space', when: 'frame >= 10 && frame < 16' }, 'taps == 3'],
  ])('%j leads to %s', async (event, condition) => {
    expect((await (await agentFor(QUIZ))('assert', { input: [event], condition })).text).toMatch(/^Passed/);
  });

  it('tells of an event that never acted', async () => {
    const { text } = await (await agentFor())('run', { input: [...HOLD_RIGHT, { key: 'a', while: 'score > 9' }] });
    expect(text).toContain('Input event 2 never had cause to act.');
  });

  it.each([
    [{ key: 'a', whlie: 'true' }, 'Did you mean "while"?'],
    [{ key: 'a', while: 'true', frame: 1 }, 'has both while and frame'],
    [{ key: 'a', while: 'true', isDown: false }, 'can only be true'],
    [{ key: 'ArrowRight', while: 'true' }, 'also pressed at set frames'],
    [{ x: 'Basket.x', while: 'true' }, 'must be one of'],
  ])('refuses %j', async (event, advice) => {
    await expect((await agentFor())('run', { input: [...HOLD_RIGHT, event] })).rejects.toThrow(advice);
  });
});

describe('assert', () => {
  it.each<[object, string, boolean, number]>([
    [{}, 'Basket.x == 80', true, 10],
    [{}, 'Basket.x == 72', false, 10],
    [{ at: 4 }, 'Basket.x == 32', true, 4],
    [{ at: 4 }, 'Basket.x == 80', false, 4],
    [{ at: 11 }, 'true', false, 10],
    [{ when: 'always' }, 'Basket.y == -150', true, 10],
    [{ when: 'always' }, 'Basket.x < 30', false, 4],
    [{ when: 'always', frames: 0 }, 'true', false, 0],
    [{ when: 'always', until: 'score == 9' }, 'true', false, 10],
    [{ when: 'never' }, 'Basket.x == 30', true, 10],
    [{ when: 'never' }, 'Basket.x == 16', false, 2],
    [{ when: 'eventually' }, 'Basket.x == 16', true, 2],
    [{ when: 'eventually' }, 'Basket.x == 30', false, 10],
  ])('%j of %s gives %s at frame %d', async (options, condition, passed, frame) => {
    const result = await (await agentFor())('assert', { frames: 10, input: HOLD_RIGHT, condition, ...options });
    expect([result.passed, result.frame, Boolean(result.failure), Boolean(result.picture)]).toEqual([
      passed,
      frame,
      !passed,
      !passed,
    ]);
  });

  it('exits 2 with the frame, the values and a picture of that frame', () => {
    const folder = tempFolder(under('game', APPLES));
    const gandi = cli(folder);
    const input = ['--input', JSON.stringify(HOLD_RIGHT)];
    const { status, stdout, stderr } = gandi('assert', 'game', 'Basket.x < 30', '--always', ...input);
    expect([status, stderr]).toEqual([2, expect.stringContaining('E_VERIFICATION_FAILED')]);
    expect(stdout).toContain('Failed: always `Basket.x < 30` was false after 4 frames.\n  Basket.x is 32');
    const shown = join(folder, /Picture: (.*)/.exec(stdout)![1]!);
    expect(existsSync(shown)).toBe(true);
    gandi.json('run', 'game', '--frames', 4, ...input, '--screenshot', 'four.png');
    expect(readFileSync(shown)).toEqual(readFileSync(join(folder, 'four.png')));
    expect(gandi('assert', 'game', 'true', '--always', '--never').stderr).toContain('given twice');
  });

  it('compares with the start of a continued run', async () => {
    const agent = await agentFor();
    await agent('run', { frames: 5, input: HOLD_RIGHT });
    const condition = 'Basket.x == before(Basket.x) + 16 && before(Basket.x) == 40';
    expect(await agent('assert', { greenFlag: false, frames: 2, condition })).toMatchObject({ passed: true });
  });

  it('changes nothing in the game by asking what touches what', async () => {
    const agent = await agentFor(FRAGILE);
    const { targets } = await agent('run');
    expect(await agent('assert', { when: 'always', condition: PRYING })).toMatchObject({ passed: true, targets });
  });
});

it('shows the text that a list was compared as', async () => {
  const agent = await agentFor({ 'stage/main.js': 'let tiles = [1, 2, 0];' });
  const { failure, text } = await agent('assert', { condition: 'tiles == "1 2 0" && tiles.length == 3' });
  expect(failure).toBeDefined();
  expect(text).toContain('tiles is "120"');
});

it('holds keys for the whole of a call, and lets go after it', async () => {
  const agent = await agentFor();
  const condition = 'Basket.x == 80';
  expect(await agent('assert', { condition, frames: 10, hold: 'right arrow' })).toMatchObject({ passed: true });
  expect(await agent('assert', { condition, greenFlag: false })).toMatchObject({ passed: true });
  const { stdout } = cli(tempFolder(APPLES))('run', '--frames', '10', '--hold', 'right arrow', '--hold', 'a');
  expect(stdout).toContain('Basket: x 80,');
});

describe("a run's report", () => {
  const cloning = (count: number) => ({
    'sprites/Gun/main.js': `onFlag(() => { repeat(2, () => { wait(0); }); fire(); });
function fire() { "without screen refresh"; repeat(${count}, () => { createClone("Bullet"); }); }`,
    'sprites/Bullet/main.js': 'onKey("a", () => { createClone("myself"); });',
  });

  it('notes the sprite and the frame when the limit refuses a clone', async () => {
    const agent = await agentFor(cloning(300));
    expect(await agent('run')).toMatchObject({ clones: { Bullet: 300 }, notes: [] });
    const { notes } = await agent('run', { input: [{ frame: 7, key: 'a', click: true }] });
    expect(notes).toEqual([{ kind: 'clone-limit', message: expect.stringContaining('limit of 300 clones') }]);
    expect(notes[0].message).toContain('301 of "Bullet", first at frame 7');
  });

  it('never leaves out just one item of a list', async () => {
    const agent = await agentFor({ 'stage/main.js': 'let a = [1,2,3,4,5,6,7,8,9]; let b = [1,2,3,4,5,6,7,8,9,0];' });
    const { text } = await agent('run');
    expect(text).toContain('a = [1, 2, 3, 4, 5, 6, 7, 8, 9]');
    expect(text).toContain('b = [1, 2, 3, 4, 5, 6, 7, 8, … 2 more]');
  });
});
