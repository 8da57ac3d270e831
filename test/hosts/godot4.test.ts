// Needs Godot 4, which .ci/install-godot4 installs, and xvfb.
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createCanvas, loadImage } from '@napi-rs/canvas';
import { afterAll, afterEach, beforeEach, describe, expect, test } from 'vitest';
import { contentsOf, writeFiles } from '../support/folders.ts';
import { cli } from '../support/gandi.ts';
import { BROKEN_ENEMY, COINS } from './support/coins.ts';

// One folder for all, since an import takes seconds.
const folder = mkdtempSync(join(tmpdir(), 'gandi 金币 '));
const gandi = cli(folder);
const FILES = { ...COINS, 'stats.tres': '[gd_resource type="CircleShape2D" format=3]\n\n[resource]\n' };
const LEVEL = ['--scene', 'level.tscn'];
const START = { frame: 10, x: 160, y: 120, click: true };

beforeEach(() => writeFiles(folder, Object.fromEntries(Object.entries(FILES).filter(([file]) => isChanged(file)))));
afterEach(() => rmSync(join(folder, 'tests'), { recursive: true, force: true }));
afterAll(() => rmSync(folder, { recursive: true, force: true }));

const isChanged = (file: string) => contentsOf(folder)[file] !== FILES[file as keyof typeof FILES];
const input = (...events: object[]) => ['--input', JSON.stringify(events)];
const watched = (...words: (string | number)[]) =>
  gandi.json('run', ...words).watched.map(({ value }: { value: unknown }) => value);
const watch = (...values: string[]) => values.flatMap((value) => ['--watch', value]);
const scenarios = (...all: object[]) =>
  writeFiles(folder, {
    'tests/all.yaml': JSON.stringify({ version: 2, scenarios: all.map((it, at) => ({ name: `s${at}`, ...it })) }),
  });

describe('a run', () => {
  test('takes the mouse, text, keys, actions and a joypad, and changes nothing in the project', () => {
    const before = contentsOf(folder);
    const events = input(
      { frame: 1, x: 150, y: 40, click: true },
      { frame: 4, text: 'Ann 小' },
      START,
      { frame: 20, axis: 'left_x', value: 1 },
      { frame: 50, axis: 'left_x', value: 0 },
      { frame: 30, key: 'space', click: true },
      { frame: 35, action: 'jump', click: true },
      { frame: 40, joypad: 'a', click: true },
    );
    const values = watch(
      'scene()',
      'Game.nickname',
      'node("Player").position.x',
      'node("Player").jumps',
      'node("Player").jumps_drawn',
    );
    // 120 pixels a second, for half a second, from 40.
    expect(watched(...events, ...values)).toEqual(['level.tscn', 'Ann 小', 100, 3, 3]);
    expect(contentsOf(folder)).toEqual(before);
  });

  test('repeats though the game calls randomize(), differs by seed, and can be continued', () => {
    const places = watch('group("enemies").map(e => e.position)');
    const whole = watched(...LEVEL, '--frames', 130, ...places);
    expect(whole[0]).toMatch(/^\[\{ x: .*\}, \{ x: .*\}\]$/);
    expect(watched(...LEVEL, '--frames', 130, '--seed', 2, ...places)).not.toEqual(whole);
    gandi.json('run', ...LEVEL, '--frames', 50);
    expect(watched('--continue', '--frames', 80, ...places)).toEqual(whole);
    expect(gandi('observe', '--target', 'HUD').stdout).toMatch(/After 130 frames[^]*Score \(Label\) "0"/);

    writeFiles(folder, { 'player.gd': `${COINS['player.gd']}\n` });
    expect(gandi('observe').stderr).toContain('E_NO_RUN');
  });

  test('fails on an error, with its file, line and frame', () => {
    writeFiles(folder, BROKEN_ENEMY);
    const { status, stdout } = gandi('assert', 'Game.lives == 3', ...LEVEL, '--frames', 70, '--json');
    expect([status, JSON.parse(stdout)]).toMatchObject([
      2,
      { passed: false, errors: [{ file: 'enemy.gd', line: 6, frame: 61, times: 10 }] },
    ]);
  });

  test('ends at its deadline when a frame never does', () => {
    writeFiles(folder, { 'enemy.gd': `${COINS['enemy.gd']}\twhile true:\n\t\tpass\n` });
    expect(gandi('run', ...LEVEL, '--frames', 70, '--deadline', 4).stderr).toMatch(/E_RUNNER_TIMEOUT/);
  });

  test('is drawn where the player has got to, and with the same luck', async () => {
    // A renderer takes a random number for each of these.
    writeFiles(folder, {
      'enemy.tscn': `${COINS['enemy.tscn']}\n[node name="Smoke" type="GPUParticles2D" parent="."]\n`,
    });
    gandi.json('run', ...LEVEL, '--hold', 'move_right', '--frames', 30);
    gandi.json('run', '--continue', '--frames', 100);
    expect(gandi('view', '--output', '.gandi/shot.png').stdout).toMatch(/after 130 frames.*\nPicture: .*\n$/);
    const context = createCanvas(320, 240).getContext('2d');
    context.drawImage(await loadImage(readFileSync(join(folder, '.gandi/shot.png'))), 0, 0);
    const isRed = (x: number) => context.getImageData(x, 200, 1, 1).data.join() === '255,0,0,255';
    expect([40, 100].map(isRed)).toEqual([false, true]);
  });

  test('is traced frame by frame', () => {
    const { values } = gandi.json(
      'trace',
      ...LEVEL,
      '--frames',
      3,
      '--hold',
      'left',
      ...watch('node("Player").position.x'),
    );
    expect(values.rows).toEqual([
      [0, 40],
      [1, 38],
      [2, 36],
      [3, 34],
    ]);
  });
});

describe('scenarios', () => {
  const failures = () => {
    const { scenarios: all } = JSON.parse(gandi('test', '--json').stdout);
    return all.map(({ failure }: { failure?: { message: string } }) => failure?.message);
  };
  const level = { scene: 'level.tscn' };

  test('read nodes, autoloads, groups and signals', () => {
    writeFiles(folder, { 'game.gd': `${COINS['game.gd']}\t得分.emit()\nsignal 得分\n` });
    scenarios(
      { input: [START], until: 'scene() == "level.tscn"' },
      {
        ...level,
        hold: 'move_right',
        setup: { 'Game.lives': 2, 'node("Player").position': [100, 200] },
        until: 'emitted("scored", "Game")',
        expect: [
          'node("HUD/Score").text == "1"',
          'node("Coin") == null',
          'Game.items == ["coin"]',
          'Game.lives == 2 && emitted("得分") == 1 && Game.get_node_or_null("None") == null',
          'frame < 30',
        ],
      },
      {
        ...level,
        frames: 70,
        input: [{ action: 'move_right', while: 'node("Player").position.x < 60' }],
        expect: [
          'node("Player").position.distance_to(before(node("Player").position)) == 20',
          'node("Coin").position == before(node("Coin").position)',
          'group("enemies").count(e => e.is_in_group("enemies")) == 1 && emitted("timeout") == 1',
        ],
      },
      { input: [{ ...START, y: 200 }], until: 'quit()' },
    );
    expect(failures()).toEqual([undefined, undefined, undefined, undefined]);
  });

  test('do not pass by mistake', () => {
    scenarios(
      { ...level, expect: 'node("Player").position != before(node("Player").position)' },
      { ...level, never: 'node("Player").positon.x > 500' },
      { ...level, never: 'node("Playr").position.x > 500' },
      { ...level, expect: 'node("Player").position > 3' },
      { ...level, never: 'emitted("scroed")' },
      { ...level, never: 'node("Player").is_in_group()' },
      { ...level, expect: 'group("enemy").length == 0' },
      { input: [{ ...START, y: 200 }], always: 'Game.lives == 3' },
    );
    const causes = [
      'was false',
      'Did you mean "position"',
      'checked nothing',
      'is of type Vector2',
      'Did you mean "scored"',
      'no method "is_in_group" that takes',
      'Did you mean "enemies"',
      'The game quit',
    ];
    expect(failures()).toEqual(causes.map((cause) => expect.stringContaining(cause)));
  });

  test.each([
    [
      'an autoload, the tree and a saved file',
      'lives',
      'get_tree().paused = true; Engine.time_scale = 2; FileAccess.open("user://save", FileAccess.WRITE); lives = 0',
    ],
    ['a preloaded resource', 'STATS.get_radius() - 7', 'var stats := STATS; stats.radius = 0'],
    ['a static variable', 'tries', 'tries = 0', 'static var tries := 3'],
  ])('start clean of what the last one did to %s', (_, value, spoiling, declared = '') => {
    writeFiles(folder, {
      'game.gd': `${COINS['game.gd']}const STATS := preload("res://stats.tres")\n${declared}
func is_clean():\n\treturn ${value} == 3 and Engine.time_scale == 1 and not FileAccess.file_exists("user://save")
func _process(_delta):\n\tif Input.is_action_pressed("jump"):\n\t\t${spoiling}\n`,
    });
    scenarios(
      { ...level, hold: 'jump', expect: '!Game.is_clean()' },
      { ...level, expect: 'Game.is_clean() && !paused() && !pressed("jump") && node("Player").jumps == 0' },
    );
    expect(failures()).toEqual([undefined, undefined]);
  });

  test.each(['', 'func _enter_tree():\n\tassert(get_node("/root/Game").is_inside_tree())\n'])(
    'start as Godot does, with an autoload that is ready before the scene and can see it: %#',
    (more) => {
      writeFiles(folder, {
        'game.gd': `${COINS['game.gd']}func _ready():
\tvar scene := get_tree().root.get_child(-1)
\tif scene == get_tree().current_scene and not scene.is_node_ready() and scene.get_child(-1).is_inside_tree():
\t\tnickname = "%s %d" % [scene.name, get_viewport().get_visible_rect().size.x]\n`,
        'player.gd': COINS['player.gd'] + more,
      });
      const started = {
        ...level,
        hold: 'move_right',
        expect: ['Game.nickname == "Level 320"', 'node("Player").position.x == 160'],
      };
      scenarios(started, started, { input: [START], until: 'scene() == "level.tscn"' });
      expect(failures()).toEqual([undefined, undefined, undefined]);
    },
  );

  test('see a node leave the screen, though nothing is drawn', () => {
    writeFiles(folder, {
      'enemy.tscn': `${COINS['enemy.tscn']}
[node name="Seen" type="VisibleOnScreenNotifier2D" parent="."]

[connection signal="screen_exited" from="Seen" to="." method="queue_free"]\n`,
    });
    scenarios({
      ...level,
      steps: [
        { until: 'node("Enemy")' },
        {
          until: '!node("Enemy")',
          seconds: 10,
          always: '!node("Enemy") || node("Enemy").position.y < 252',
          eventually: 'node("Enemy").position.y > 249',
        },
      ],
    });
    expect(failures()).toEqual([undefined]);
  });
});

describe('exploring', () => {
  test('gets past the menu to an error, and saves a scenario that fails until it is fixed', () => {
    writeFiles(folder, BROKEN_ENEMY);
    const { status, stdout } = gandi('explore', '--frames', 3000, '--json');
    expect([status, JSON.parse(stdout).error.errors]).toMatchObject([2, [{ file: 'enemy.gd', line: 6 }]]);
    expect(gandi('test').stdout).toMatch(/FAIL plays with no error[^]*enemy\.gd:6/);
    writeFiles(folder, { 'enemy.gd': COINS['enemy.gd'] });
    expect(gandi.json('test')).toMatchObject({ passed: true, total: 1 });
  });

  test('reaches a goal, and its scenario passes', () => {
    expect(gandi.json('explore', '--goal', 'Game.score == 1', '--frames', 10_000).reached).toBe(true);
    expect(gandi.json('test')).toMatchObject({ passed: true, total: 1 });
  });
});

test('inspect outlines a project, and blocks looks up a method that a class inherits', () => {
  expect(gandi('inspect').stdout).toMatch(
    /autoloads: Game[^]*actions: move_left[^]*Start \(Button\).*click at \(160, 120\)/,
  );
  expect(gandi('blocks', 'Area2D.queue_free').stdout).toMatch(/^Node: func queue_free\(\) -> void\n.*delet/);
});
