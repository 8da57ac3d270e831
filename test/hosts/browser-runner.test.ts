import { loadImage, createCanvas } from '@napi-rs/canvas';
import { afterAll, expect, test } from 'vitest';
import type { Project } from '../../src/project/model.ts';
import { BrowserHost } from '../../src/runner/browser/browser-host.ts';
import { FastHost, type Recipe } from '../../src/runner/index.ts';
import * as b from '../runner/projects.ts';
import { block, forever, game, goOn, onFlag, recipe, say, start } from '../runner/projects.ts';
import { SETTING_CASES } from '../runner/setting-cases.ts';

const [fast, browser] = [new FastHost(), new BrowserHost()];
afterAll(() => Promise.all([fast.close(), browser.close()]));

/** The browser's result, which must be the fast runner's too. */
async function onBoth(project: Project, played: Recipe) {
  const [one, other] = await Promise.all(
    [fast, browser].map((host) => host.play(project, played, { includeClones: true, digests: true })),
  );
  expect(other).toEqual(one);
  return other!.result;
}

async function colourAt(picture: Uint8Array, x: number, y: number) {
  const sheet = createCanvas(480, 360).getContext('2d');
  sheet.drawImage(await loadImage(picture), 0, 0);
  return [...sheet.getImageData(x, y, 1, 1).data.slice(0, 3)];
}

const until = (condition: b.Block, ...body: b.Block[]) =>
  block('control_repeat_until', { CONDITION: condition, SUBSTACK: body });
const goTo = (x: number, y: number) => block('motion_gotoxy', { X: x, Y: y });
const PNG = { format: 'png', monitors: true } as const;

test('a sprite walks until it touches its clone', async () => {
  const script = onFlag(goTo(100, 0), b.cloneMyself, goTo(0, 0), until(b.touching('Box'), b.changeX(7)));
  // The squares are 40 wide, so they meet past 60.
  expect((await onBoth(game([script]), recipe(start(20)))).targets[1]!.x).toBe(63);
});

test('a sprite walks until it touches a line of the pen', async () => {
  const line = [block('pen_setPenSizeTo', { SIZE: 10 }), goTo(100, -50), block('pen_penDown'), goTo(100, 50)];
  const walk = until(block('sensing_touchingcolor', { COLOR: '#0000ff' }), b.changeX(10));
  const project = game([onFlag(...line, block('pen_penUp'), goTo(0, 0), walk)]);
  expect((await onBoth(project, recipe(start(20)))).targets[1]!.x).toBe(80);
});

test('keys, clicks, answers, sounds, luck and time are those of the fast runner', async () => {
  const project = game([
    onFlag(forever(b.when(b.keyPressed('right arrow'), b.changeX(2)))),
    [block('event_whenthisspriteclicked'), b.ask('Name?'), say(block('sensing_answer'))],
    onFlag(
      b.sound('sound_playuntildone', 'beep'),
      b.set('luck', b.random(1, 1e6)),
      b.set('time', block('sensing_timer')),
    ),
  ]);
  const input = [
    { frame: 0, key: 'ArrowRight', isDown: true },
    { frame: 5, key: 'ArrowRight', isDown: false },
    { frame: 6, x: 10, y: 0, isDown: true },
    { frame: 9, answer: 'Ada' },
  ];
  const { targets, said } = await onBoth(project, recipe(start(40, input)));
  expect(said).toEqual(['Name?', 'Ada']);
  expect(targets).toMatchObject([{ variables: { time: '1.023' } }, { x: 10 }]);
});

test('Music plays and Translate stays offline', async () => {
  const note = block('music_playNoteForBeats', { NOTE: 60, BEATS: 1 });
  const project = game([onFlag(note, say(block('translate_getTranslate', { WORDS: 'cat', LANGUAGE: 'fr' })))]);
  expect((await onBoth(project, recipe(start(10), goOn(30), goOn(330)))).said).toEqual(['cat']);
});

test.each(SETTING_CASES)('$name', async ({ project, played, expected }) => {
  expect(await onBoth(project, played)).toMatchObject(expected);
});

test('a run continued in pieces ends as one played straight through', async () => {
  const project = game([onFlag(forever(b.changeX(b.random(-5, 5)), block('looks_changesizeby', { CHANGE: 20 })))]);
  await browser.play(project, recipe(start(5)));
  await browser.play(project, recipe(start(5), goOn(5)), { picture: PNG });
  const pieces = await browser.play(project, recipe(start(5), goOn(5), goOn(10)));
  expect(pieces.result.targets).toEqual((await browser.play(project, recipe(start(20)))).result.targets);
});

test('a picture shows the sprites, and monitors when asked', async () => {
  const { json, assets } = game([onFlag(goTo(100, 100))], { stage: { variables: { score: ['score', 7] } } });
  const monitor = { id: 'score', opcode: 'data_variable', mode: 'large', params: { VARIABLE: 'score' } };
  const project = { assets, json: { ...json, monitors: [{ ...monitor, visible: true, x: 5, y: 5 }] } };
  const draw = async (monitors: boolean) =>
    (await browser.play(project, recipe(start(1)), { picture: { format: 'png', monitors } })).picture!;
  expect(await colourAt(await draw(true), 340, 80)).toEqual([255, 0, 0]);
  expect(await colourAt(await draw(true), 10, 15)).toEqual([0xff, 0x8c, 0x1a]);
  expect(await colourAt(await draw(false), 10, 15)).toEqual([255, 255, 255]);
});

test('a script that never yields is stopped and named, and the next run works', async () => {
  const project = game([
    onFlag(b.wait(0.1), b.call('spin')),
    b.defineWithoutRefresh('spin', forever(b.change('n', 1))),
  ]);
  await expect(browser.play(project, recipe(start(30)))).rejects.toMatchObject({
    code: 'E_RUNNER_TIMEOUT',
    details: { phase: 'play', frame: 4, target: 'Box', topBlockId: 'script0' },
  });
  expect((await browser.play(game([onFlag(say('Hi'))]), recipe(start(1)))).result.said).toEqual(['Hi']);
});

test('a custom block that calls itself for ever is named', async () => {
  const project = game([onFlag(b.call('again')), b.defineWithoutRefresh('again', b.call('again'))]);
  await expect(browser.play(project, recipe(start(1)))).rejects.toMatchObject({
    code: 'E_RUNNER_FAILED',
    details: { target: 'Box', topBlockId: 'script0' },
  });
});

test('a long run can be cancelled, and the next run works', async () => {
  const playing = browser.play(game([onFlag(forever(b.change('n', 1)))]), recipe(start(1e7)), {
    signal: AbortSignal.timeout(2000),
  });
  await expect(playing).rejects.toMatchObject({ code: 'E_CANCELLED' });
  expect((await browser.play(game([onFlag(say('Hi'))]), recipe(start(1)))).result.said).toEqual(['Hi']);
});

test.each(['lidar_scan', 'operator_power'])('%s is refused as on the fast runner', async (opcode) => {
  const [one, other] = await Promise.all(
    [fast, browser].map((host) => host.play(game([onFlag(block(opcode))]), recipe()).catch((error) => error)),
  );
  expect(other).toMatchObject({ code: 'E_UNSUPPORTED', message: one.message, details: one.details });
});

test('a missing costume file gets a note', async () => {
  const { result } = await browser.play({ ...game([]), assets: new Map() }, recipe());
  expect(result.notes).toMatchObject([{ kind: 'missing-costume' }]);
});
