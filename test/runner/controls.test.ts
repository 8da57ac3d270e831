import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { KeyRepeat } from '../../src/driver/input/key-repeat.ts';
import { AFTER_EVERY_CONTROL, CONTROLS, EVERY_CONTROL, square } from '../support/controls.ts';
import { gameAt, personIn } from '../support/tools.ts';

async function played(options: object, files: Record<string, string> = {}) {
  const { agent } = await gameAt('game', { ...CONTROLS, ...files });
  const result = await agent('run', { frames: 30, screenshot: false, ...options });
  const [{ variables }, { x, y }] = result.targets;
  return { ...result, ...variables, x, y, agent };
}

test('every kind of input works in one run', async () => {
  expect(await played(EVERY_CONTROL)).toMatchObject(AFTER_EVERY_CONTROL);
});

describe('a held key', () => {
  test.each([
    [15, '1'],
    [16, '2'],
    [30, '16'],
  ])('in %i frames starts its script %s times', async (frames, steps) => {
    expect(await played({ frames, hold: 'a' })).toMatchObject({ steps });
  });

  test('goes on repeating in a continued run', async () => {
    const { agent } = await played({ frames: 10, input: [{ frame: 0, key: 'a' }] });
    const { targets } = await agent('run', { greenFlag: false, frames: 10, screenshot: false });
    expect(targets[0].variables.steps).toBe('6');
  });

  test('stops repeating when another is pressed, and not when another is let go', async () => {
    const [a, b] = ['a', 'b'].map((key) => ({ frame: 0, key }));
    expect(await played({ input: [a, { ...b, frame: 20, click: true }] })).toMatchObject({ steps: '6' });
    expect(await played({ input: [b, a, { ...b, frame: 20, isDown: false }] })).toMatchObject({ steps: '16' });
  });

  test('repeats by the clock at another frame rate', () => {
    const repeat = new KeyRepeat(60);
    repeat.follow('a', true);
    expect([...Array(36).keys()].filter(() => repeat.next())).toEqual([30, 32, 34]);
  });
});

describe('a draggable sprite', () => {
  const press = { frame: 0, x: 0, y: 0, isDown: true };
  const release = (frame: number, x: number) => ({ frame, x, y: 0, isDown: false });

  test.each([
    ['is clicked by a press that moves 3 pixels', [press, release(2, 3)], { x: 0, clicks: '1' }],
    ['is dragged by one that moves 4', [press, release(2, 4)], { x: 4, clicks: '0' }],
    ['is not clicked by a long press', [press, release(20, 0)], { x: 0, clicks: '0' }],
    ['stays when the press is beside it', [{ ...press, x: -50 }, release(2, 50)], { x: 0 }],
    ['ignores its scripts while it is held', [press, { frame: 1, x: 50, y: 0 }, { frame: 2, key: 'm' }], { x: 50 }],
    ['obeys them once dropped', [press, release(1, 50), { frame: 2, key: 'm', click: true }], { x: 55 }],
  ])('%s', async (_, input, expected) => {
    expect(await played({ input })).toMatchObject(expected);
  });

  test('stays if it is not draggable after all', async () => {
    const input = [press, release(2, 50)];
    expect(await played({ input }, { 'sprites/Box/sprite.json': '{}' })).toMatchObject({ x: 0, clicks: '1' });
  });

  test('is dropped where it is when the run ends early', async () => {
    const input = [press, { frame: 1, x: 50, y: 0 }, release(20, 150)];
    expect(await played({ input, until: 'Box.x > 0' })).toMatchObject({ x: 50 });
  });

  test('may be a clone that is deleted on the way', async () => {
    const page = 'let weight = 0;\nonFlag(() => { hide(); createClone("myself"); });\n';
    const clone = 'onClone(() => { show(); waitUntil(xPosition() > 10); steps = xPosition(); deleteClone(); });';
    const input = [{ ...press, frame: 2 }, { frame: 3, x: 50, y: 0 }, release(9, 90)];
    expect(await played({ input }, { 'sprites/Box/main.js': page + clone })).toMatchObject({ steps: '50', x: 0 });
  });
});

test('the wheel starts the scripts of the arrows, also in reaction to the game', async () => {
  const input = [
    { frame: 0, wheel: 'down' },
    { wheel: 'up', while: 'zoom < -7 && !keyPressed("up arrow")' },
  ];
  expect(await played({ input })).toMatchObject({ zoom: '-7' });
});

describe('a slider', () => {
  test('that is hidden does not move, and the result says so', async () => {
    const input = [
      { frame: 0, key: 'h' },
      { frame: 2, slider: 'speed', value: 3 },
    ];
    expect(await played({ input })).toMatchObject({ speed: '0', notes: [{ kind: 'hidden-slider' }] });
  });

  test('can be queued, by the name of its variable alone', async () => {
    const { agent } = await played({});
    await agent('input', { slider: 'weight', value: 0.5 });
    expect((await agent('run', { screenshot: false })).targets[1].variables.weight).toBe('0.5');
  });
});

test.each([
  [{ slider: 'sped', value: 1 }, /none of that name.*speed/],
  [{ slider: 'speed', value: 11 }, /whole number from 0 to 10/],
  [{ slider: 'speed', value: 1.5 }, /whole number from 0 to 10/],
  [{ slider: 'speed' }, /has value nothing/],
  [{ value: 1 }, /has slider nothing/],
  [{ wheel: 1 }, /"up" or "down"/],
  [{ wheel: 'up', click: true }, /for a key or the mouse button/],
  [{ wheel: 'up', key: 'a' }, /must be one of/],
])('%j is refused', async (event, message) => {
  await expect(played({ input: [{ frame: 0, ...event }] })).rejects.toMatchObject({
    code: 'E_INPUT',
    message: expect.stringMatching(message),
  });
});

describe('what was stored before keys repeated and sprites were dragged', () => {
  const { frames, hold, input } = EVERY_CONTROL;
  const step = { frames, hold, input: input.filter((event) => 'x' in event) };
  const [OLD, NEW] = ['steps == 1 && Box.x == 0', 'steps == 6 && Box.x == 100'];

  test.each([
    [1, { ...step, expect: OLD }],
    [1, { steps: [{ frames: 1 }, step], expect: OLD }],
    [2, { steps: [step], rawInput: true, expect: OLD }],
    [2, { ...step, expect: NEW }],
  ])('a scenario of version %i has the verdict of its version (%#)', async (version, scenario) => {
    const file = JSON.stringify({ version, scenarios: [{ name: 'input', ...scenario }] });
    const { agent } = await gameAt('game', { ...CONTROLS, 'tests/a.yaml': file });
    expect(await agent('test')).toMatchObject({ passed: true, total: 1 });
  });

  test('a paused run goes on as it began', async () => {
    const { folder } = await gameAt('game', CONTROLS);
    const run = (options: object) => personIn(folder)('run', { path: 'game', screenshot: false, ...options });
    await run(step);
    const path = join(folder, 'game/.gandi/run.json');
    const { last, queued } = JSON.parse(readFileSync(path, 'utf8')).state;
    writeFileSync(path, JSON.stringify({ version: 1, state: { last, queued } }));
    for (const steps of ['2', '3']) {
      const { targets } = await run({ greenFlag: false, frames, hold });
      expect(targets).toMatchObject([{ variables: { steps } }, { x: 0 }]);
    }
  });
});

test('exploring moves a slider and drags a sprite, and its scenario passes', async () => {
  const { agent } = await gameAt('game', {
    ...CONTROLS,
    'sprites/Bin/costumes/bin.svg': square(40, '#0000ff'),
    'sprites/Bin/main.js': 'onFlag(() => { goToXY(150, 100); waitUntil(touching("Box") && speed == 7); steps = -1; });',
  });
  expect(await agent('explore', { goal: 'steps == -1', frames: 40_000 })).toMatchObject({ reached: true });
  expect(await agent('test')).toMatchObject({ passed: true, total: 1 });
});
