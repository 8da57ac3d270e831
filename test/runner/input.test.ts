import { describe, expect, test } from 'vitest';
import { frameRateOf, scheduleInput } from '../../src/runner/index.ts';
import { game, withSettings } from './projects.ts';

describe('scheduleInput', () => {
  test("takes Scratch's key names and the DOM's, and presses by default", () => {
    const events = [
      { frame: 5, key: 'ArrowRight', isDown: false },
      { frame: 0, key: 'right arrow' },
    ];
    expect(scheduleInput(events, 10, 30)).toEqual([
      { frame: 0, key: 'ArrowRight', isDown: true },
      { frame: 5, key: 'ArrowRight', isDown: false },
    ]);
  });

  test('turns seconds into frames at the frame rate', () => {
    expect(scheduleInput([{ atSeconds: 0.5, answer: 7 }], 60, 60)).toEqual([{ frame: 30, answer: '7' }]);
  });

  test('spreads a click over two frames, and leaves the button alone for a move', () => {
    const events = [
      { frame: 0, x: 5, y: 6 },
      { frame: 9, x: 1, y: 2, click: true },
    ];
    expect(scheduleInput(events, 10, 30)).toStrictEqual([
      { frame: 0, x: 5, y: 6 },
      { frame: 9, x: 1, y: 2, isDown: true },
      { frame: 10, x: 1, y: 2, isDown: false },
    ]);
  });

  test('lets a key go at the very end of a run', () => {
    expect(scheduleInput([{ atSeconds: 1, key: 'a', isDown: false }], 30, 30)).toEqual([
      { frame: 30, key: 'a', isDown: false },
    ]);
  });

  test('needs no times when there are no frames', () => {
    expect(scheduleInput([{ key: 'space', click: true }], 0, 30)).toEqual([
      { frame: 0, key: ' ', isDown: true },
      { frame: 0, key: ' ', isDown: false },
    ]);
  });

  test.each([
    [{ frame: 0, key: 'a' }, 'must be a list'],
    [[null], 'event 1 is null'],
    [[{ frame: 0, key: 'rigth arrow' }], 'Did you mean "right arrow"?'],
    [[{ frame: 0, key: 'a', isdown: false }], 'Did you mean "isDown"?'],
    [[{ frame: 0, key: 'a', isDown: 'no' }], 'true or false'],
    [[{ key: 'a' }], 'has no time'],
    [[{ frame: 1, atSeconds: 0, key: 'a' }], 'both frame and atSeconds'],
    [[{ frame: 1.5, key: 'a' }], 'whole number'],
    [[{ frame: -1, key: 'a' }], 'outside'],
    [[{ frame: 11, key: 'a', isDown: false }], 'outside'],
    [[{ frame: 10, key: 'a' }], "the last of this call's frames is 9"],
    [[{ frame: 0, x: 3 }], 'Give both'],
    [[{ frame: 0, key: 'a', answer: 'b' }], 'must be one of'],
    [[{ frame: 0, x: 0, y: 0, click: true, isDown: true }], 'both click and isDown'],
    [
      [
        { frame: 2, key: 'space' },
        { frame: 2, key: ' ', isDown: false },
      ],
      'event 2 and event 1 disagree',
    ],
  ])('refuses %j', (events, cause) => {
    expect(() => scheduleInput(events, 10, 30)).toThrow(
      expect.objectContaining({ code: 'E_INPUT', message: expect.stringContaining(cause) }),
    );
  });
});

test.each([
  ['{"framerate":60,"runtimeOptions":{"maxClones":Infinity}}', 60],
  ['{"framerate":1000}', 250],
  ['{"framerate":0}', 30],
  ['{"framerate":', 30],
])('the settings %s mean %d frames a second', (settings, rate) => {
  expect(frameRateOf(game([], withSettings(settings)))).toBe(rate);
});
