// Needs Godot 3 as Debian has it: godot3-server, godot3 and xvfb.
import { execFileSync } from 'node:child_process';
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { createCanvas, loadImage } from '@napi-rs/canvas';
import { describe, expect, test } from 'vitest';
import { gameOf } from '../studio/engines/steps.ts';
import { contentsOf, writeFiles } from '../support/folders.ts';
import { GUT_STAND_IN } from './support/gut.ts';
import { JUMP_MEND, JUMP_TEST, PLATFORMER } from './support/platformer.ts';

const hop = (files: Record<string, string | Uint8Array> = {}, given = {}) => gameOf({ ...PLATFORMER, ...files }, given);
const playerThat = (body: string) => ({ 'player.gd': `extends KinematicBody2D\n${body}\n` });
const IN_THE_AIR = 'test/test_jump.gd::test_cannot_jump_in_the_air';

describe('building', () => {
  test('knows autoloads, class names and new pictures, and changes nothing in the project', async () => {
    const game = await hop({
      'project.godot': `${PLATFORMER['project.godot']}\n[autoload]\nScore="*res://score.gd"\n`,
      'score.gd': 'extends Node\nvar points = 0\n',
      '金币 coin.gd': 'class_name Coin\nextends Node\nconst LOOK = preload("res://coin.png")\n',
      'coin.png': createCanvas(4, 4).toBuffer('image/png'),
      'shop.gd': 'extends Node\nfunc buy(coin: Coin):\n\tScore.points += 1\n',
    });
    const before = contentsOf(game.root);
    expect(await game.build()).toMatchObject({ outcome: 'passed', digest: { errors: [], warnings: [] } });
    expect(contentsOf(game.root)).toEqual(before);

    rmSync(join(game.root, 'coin.png'));
    expect((await game.build()).outcome).toBe('failed');
  });

  test.each([
    [
      'a parse error in a script that nothing uses',
      { 'odd.gd': 'extends Node\nfunc f(:\n' },
      { file: 'odd.gd', line: 2 },
    ],
    [
      'a scene whose script is gone',
      { 'level.tscn': PLATFORMER['level.tscn'].replace('player.gd', 'gone.gd') },
      { file: 'level.tscn' },
    ],
    [
      'a missing main scene',
      { 'project.godot': PLATFORMER['project.godot'].replace('level', 'gone') },
      { file: 'gone.tscn' },
    ],
    [
      'a node whose parent is gone',
      { 'hat.tscn': '[gd_scene format=2]\n[node name="A" type="Node"]\n[node name="B" type="Node" parent="C"]\n' },
      { file: 'hat.tscn' },
    ],
    ['a picture that is none', { 'a.png': 'text', 'a.gd': 'const A = preload("res://a.png")' }, { file: 'a.png' }],
  ])('fails on %s', async (_, files, place) => {
    const { outcome, digest } = await (await hop(files)).build();
    expect(outcome).toBe('failed');
    expect(digest.errors).toContainEqual(expect.objectContaining(place));
  });

  test('a release cannot be checked without export templates', async () => {
    const preset = `[preset.0]\nname="Linux"\nplatform="Linux/X11"\nrunnable=true\nexport_filter="all_resources"
include_filter=""\nexclude_filter=""\npatch_list=[]\n[preset.0.options]\nbinary_format/64_bits=true\n`;
    const { outcome, digest } = await (await hop({ 'export_presets.cfg': preset })).build({ release: true });
    expect([outcome, digest.summary]).toEqual(['unchecked', expect.stringContaining('export templates')]);
  });
});

describe('plain tests', () => {
  test('show the double jump, and then its mend', async () => {
    const game = await hop(JUMP_TEST);
    expect(await game.test()).toMatchObject({
      outcome: 'failed',
      tests: { passed: ['test/test_jump.gd::test_jumps_from_the_ground'], failed: [IN_THE_AIR] },
      digest: {
        errors: [{ file: 'test/test_jump.gd', message: `${IN_THE_AIR}: The player jumped again in the air.` }],
      },
    });
    writeFiles(game.root, JUMP_MEND);
    expect(await game.test({ scope: 'air' })).toMatchObject({ outcome: 'passed', tests: { passed: [IN_THE_AIR] } });
  });

  test('fail each for its own fault, though Godot exits with 0', async () => {
    const later = '\tyield(get_tree().create_timer(0.5), "timeout")\n';
    const faults = {
      crashes: '\tvar none = null\n\tnone.jump()\n\treturn true',
      crashes_in_a_call: '\tcrash()\n\treturn true',
      asserts: '\tassert(1 == 2)\n\treturn true',
      pushes_an_error: '\tpush_error("No.")\n\treturn true',
      misses_a_node: '\tget_node("Nobody")\n\treturn true',
      is_refused: '\tremove_child(get_parent())\n\treturn true',
      returns_only_if_right: '\tassert(true)\n\tif name == "":\n\t\treturn true',
      proves_nothing: '\tpass',
      fails_late: `${later}\treturn false`,
      crashes_late: `${later}\tvar none = null\n\tnone.jump()\n\treturn true`,
      fails_after_returning: '\tcrash_later()\n\treturn true',
      waits_for_ever: '\tyield(self, "renamed")\n\treturn true',
    };
    const sound = { is_noisy: '\tpush_warning("Hm.")\n\treturn true', only_asserts: '\tassert(1 == 1)' };
    const source = Object.entries({ ...faults, ...sound }).map(([name, body]) => `func test_${name}():\n${body}\n`);
    const helpers = `func crash():\n\treturn [][1 + get_child_count()]\nfunc crash_later():\n${later}\tcrash()\n`;
    const result = await (await hop({ 'test/test_it.gd': `extends Node\n${source.join('')}${helpers}` })).test();
    const ids = (tests: object) => Object.keys(tests).map((name) => `test/test_it.gd::test_${name}`);
    expect(result).toMatchObject({
      outcome: 'failed',
      exitCode: 0,
      tests: { passed: ids(sound), failed: ids(faults) },
    });
    expect(result.digest.errors[0]).toMatchObject({ file: 'test/test_it.gd', line: 4 });
  });

  test.each([
    ['no tests', {}],
    ['a script with no test in it', { 'test/test_it.gd': 'extends Node\n' }],
    ['a script that does not parse, beside a sound one', { ...JUMP_MEND, ...JUMP_TEST, 'test/test_it.gd': 'func (' }],
    ['a test that quits', { 'test/test_it.gd': 'extends Node\nfunc test_a():\n\tget_tree().quit()\n\treturn true\n' }],
  ])('fail with %s', async (_, files) => {
    expect((await (await hop(files)).test()).outcome).toBe('failed');
  });

  test('a hang is ended, and its test is named', async () => {
    const files = { 'test/test_it.gd': 'extends Node\nfunc test_spins():\n\twhile true:\n\t\tpass\n' };
    const { outcome, tests, digest } = await (await hop(files, { timeoutMs: 20_000 })).test();
    expect([outcome, tests?.failed]).toEqual(['failed', ['test/test_it.gd::test_spins']]);
    expect(digest.errors.at(-1)!.message).toContain('had not ended after 20 s');
  });
});

describe('GUT, as a stand-in', () => {
  const suite = (body: string) => ({
    ...GUT_STAND_IN,
    'test/test_it.gd': `extends "res://addons/gut/test.gd"\nfunc test_a():\n\t${body}\nfunc test_b():\n\tassert_true(true)\n`,
  });

  test('passes, without looking for a newer version', async () => {
    const { outcome, tests } = await (await hop(suite('assert_true(true)'))).test();
    expect([outcome, tests?.passed.length]).toEqual(['passed', 2]);
  });

  test.each([
    ['an assertion whose message breaks the XML', 'assert_true(false, "1 <a & b")', '1 <a & b'],
    ['a crash after an assertion', 'assert_true(true); get("none").jump()', 'jump'],
  ])('fails on %s', async (_, body, words) => {
    expect(await (await hop(suite(body))).test()).toMatchObject({
      outcome: 'failed',
      tests: { failed: ['test/test_it.gd::test_a'], passed: ['test/test_it.gd::test_b'] },
      digest: { errors: [{ file: 'test/test_it.gd', line: 3, message: expect.stringContaining(words) }] },
    });
  });

  test.each([
    ['does not parse', (runner: string) => writeFiles(runner, { 'gut_cmdln.gd': 'func (' })],
    ['is missing', (runner: string) => rmSync(join(runner, 'gut_cmdln.gd'))],
  ])('fails when the runner %s', async (_, damage) => {
    const game = await hop(suite('assert_true(true)'));
    damage(join(game.root, 'addons/gut'));
    const { outcome, digest } = await game.test();
    expect([outcome, digest.errors.at(-1)!.message]).toEqual(['failed', expect.stringContaining('no report')]);
  });
});

describe('running', () => {
  async function isRed(picture: string, x: number, y: number) {
    const context = createCanvas(320, 240).getContext('2d');
    context.drawImage(await loadImage(readFileSync(picture)), 0, 0);
    return context.getImageData(x, y, 1, 1).data.join() === '255,0,0,255';
  }

  test('keys and actions move the player in the pictures', async () => {
    const input = [
      { frame: 0, key: 'right arrow' },
      { frame: 40, action: 'jump' },
    ];
    const { outcome, pictures } = await (await hop()).run({ frames: 60, input });
    expect(outcome).toBe('passed');
    // It walks a pixel a frame from x 40, and 20 frames into a jump it is about 50 high.
    expect([await isRed(pictures![1]!, 70, 192), await isRed(pictures![2]!, 100, 142)]).toEqual([true, true]);
  });

  test('a picture that was never imported is drawn', async () => {
    const canvas = createCanvas(8, 8);
    Object.assign(canvas.getContext('2d'), { fillStyle: 'red' }).fillRect(0, 0, 8, 8);
    const draw = playerThat(
      'const LOOK = preload("res://red.png")\nfunc _draw():\n\tdraw_texture(LOOK, Vector2(60, -100))',
    );
    const { pictures } = await (await hop({ ...draw, 'red.png': canvas.toBuffer('image/png') })).run({ frames: 5 });
    expect(await isRed(pictures![0]!, 104, 96)).toBe(true);
  });

  test("with no input it tries the game's actions, and an error fails it", async () => {
    const game = await hop(
      playerThat('func _input(event):\n\tif event.is_action_pressed("jump"):\n\t\tget("none").jump()'),
    );
    expect(await game.run()).toMatchObject({ outcome: 'failed', digest: { errors: [{ file: 'player.gd', line: 4 }] } });
  });

  test('the server build plays without pictures, and refuses an unknown action', async () => {
    const game = await hop({}, { executable: 'godot3-server' });
    expect(await game.run()).toMatchObject({ outcome: 'passed', pictures: [] });
    await expect(game.run({ input: [{ frame: 0, action: 'fly' }] })).rejects.toMatchObject({ code: 'E_INPUT' });
  });

  test('a game that quits at once fails', async () => {
    const game = await hop(playerThat('func _ready():\n\tget_tree().quit()'), { executable: 'godot3-server' });
    expect((await game.run()).digest.errors).toMatchObject([{ message: expect.stringContaining('quit') }]);
  });

  test('cancelling a hang leaves no process', async () => {
    const stop = new AbortController();
    const game = await hop(playerThat('func _ready():\n\twhile true:\n\t\tpass'), { signal: stop.signal });
    const running = () =>
      execFileSync('ps', ['-eww', '-o', 'args'], { encoding: 'utf8' })
        .split('\n')
        .filter((line) => line.includes(game.root.slice(-7)) && line.includes('--fixed-fps'));
    const run = game.run();
    await expect
      .poll(() => running().some((line) => !line.includes('xvfb-run')), { timeout: 45_000, interval: 500 })
      .toBe(true);
    stop.abort();
    await expect(run).rejects.toMatchObject({ code: 'E_CANCELLED' });
    await expect.poll(running).toEqual([]);
  });
});
