// Needs Godot 4, which .ci/install-godot4 installs, and xvfb.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { gameOf } from '../studio/engines/steps.ts';
import { contentsOf, tempFolder, writeFiles } from '../support/folders.ts';
import { cli } from '../support/gandi.ts';
import { repositoryWith } from '../support/studio.ts';
import { BROKEN_ENEMY, COINS } from './support/coins.ts';

const scene = (nodes: string, script?: string) =>
  `[gd_scene format=3]\n${script ? `[ext_resource type="Script" path="res://${script}" id="1"]\n` : ''}${nodes}\n`;
const scripted = (type: string) => `[node name="Top" type="${type}"]\nscript = ExtResource("1")\n`;

const testsOf = (bodies: Record<string, string>, start = '') =>
  `extends Node\n${start}${Object.entries(bodies)
    .map(([name, body]) => `func test_${name}() -> void:\n\t${body.replaceAll('\n', '\n\t')}\n`)
    .join('')}`;
const idsOf = (bodies: object) => Object.keys(bodies).map((name) => `test/test_it.gd::test_${name}`);

test('a build names each broken script, scene and shader, passes the sound ones, and changes nothing', async () => {
  const timer = '[node name="Clock" type="Timer" parent="."]\n[connection signal="timeout" from="Clock" ';
  const broken = {
    'odd.gd': 'extends Node\nfunc f(:\n',
    'water.gdshader': 'shader_type spatial;\nvoid fragment() {\n\tALBEDO = 1;\n}\n',
    'old_type.tscn': scene('[node name="Top" type="Node"]\n[node name="Hat" type="Spatial2D" parent="."]'),
    'orphan.tscn': scene('[node name="Top" type="Node"]\n[node name="Hat" type="Node" parent="Head"]'),
    'mismatch.tscn': scene(scripted('Label'), 'player.gd'),
    'no_method.tscn': scene(`${scripted('Node2D')}${timer}to="." method="_on_ring"]`, 'enemy.gd'),
    'no_target.tscn': scene(`${scripted('Node2D')}${timer}to="Bell" method="hide"]`, 'enemy.gd'),
  };
  const game = await gameOf({
    ...COINS,
    'a_pool.tres': `[gd_resource type="ShaderMaterial" format=3]
[ext_resource type="Shader" path="res://water.gdshader" id="1"]\n[resource]\nshader = ExtResource("1")\n`,
    'later.gd': 'extends Node\nvar first = Game.items[0]\n',
    'later.tscn': scene(scripted('Node'), 'later.gd'),
    ...broken,
  });
  const before = contentsOf(game.root);
  const { outcome, digest } = await game.build();
  expect(outcome).toBe('failed');
  expect(new Set(digest.errors.map(({ file }) => file))).toEqual(new Set(Object.keys(broken)));
  expect(digest.errors).toContainEqual(expect.objectContaining({ file: 'odd.gd', line: 2 }));
  expect(digest.errors).toContainEqual(expect.objectContaining({ file: 'water.gdshader', line: 3 }));
  expect(contentsOf(game.root)).toEqual(before);
});

test('each test starts clean, in a window that takes clicks', async () => {
  const tests = {
    leaves_a_mess: `Engine.time_scale = 0.1\nget_tree().paused = true\nInput.action_press("jump")\nGame.add(5)
FileAccess.open("user://save", FileAccess.WRITE).close()\nassert(Game.score == 5)`,
    finds_none: `assert(Engine.time_scale == 1 and not get_tree().paused and not Input.is_action_pressed("jump"))
assert(Game.score == 0 and not FileAccess.file_exists("user://save"))`,
    clicks: `assert(get_viewport().get_visible_rect().size == Vector2(320, 240))
var menu: Control = load("res://menu.tscn").instantiate()\nadd_child(menu)\nmenu.get_node("Name").text = "Ada"
for is_down in [true, false]:\n\tvar click := InputEventMouseButton.new()\n\tclick.position = Vector2(160, 120)
\tclick.button_index = MOUSE_BUTTON_LEFT\n\tclick.pressed = is_down\n\tInput.parse_input_event(click)
\tawait get_tree().process_frame\nawait get_tree().process_frame\nassert(Game.nickname == "Ada")`,
  };
  const game = await gameOf({ ...COINS, 'test/test_it.gd': testsOf(tests) });
  expect(await game.test()).toMatchObject({ digest: { errors: [] }, tests: { passed: idsOf(tests) } });
});

test('a test fails on an assert, on a call that a node refuses, and when it checks nothing', async () => {
  const sound = {
    checks_by_a_helper: 'is_three(Game.lives)',
    looks_for_a_save: 'assert(load("user://none.tres") == null)',
  };
  const faults = {
    asserts_late: 'await get_tree().physics_frame\nassert(Game.lives == 4, "It has three.")',
    checks_nothing: 'print("assert(true)") # assert(true)',
    plays_no_animation: 'var it := AnimationPlayer.new()\nadd_child(it)\nit.play("walk")\nassert(true)',
    names_no_function: 'assert(get_node("/root/Game").bonus() == 1)',
  };
  const helper = 'func is_three(value: int) -> void:\n\tassert(value == 3)\n';
  const game = await gameOf({
    ...COINS,
    'test/test_it.gd': testsOf({ ...sound, ...faults }, helper),
    'test/test_draft.gd': 'func (',
  });
  const { tests, digest } = await game.test();
  expect(tests).toEqual({
    passed: idsOf(sound),
    failed: ['test/test_draft.gd', ...idsOf(faults)],
    skipped: [],
    unfit: ['test/test_draft.gd', idsOf(faults)[3]],
  });
  expect(digest.errors).toContainEqual({ file: 'test/test_it.gd', line: 10, message: expect.stringMatching(/three/) });
});

test('compiled shaders outlast a step', async () => {
  const game = await gameOf(COINS);
  const shaders = () =>
    readdirSync(join(game.root, '.gandi'), { recursive: true, encoding: 'utf8' }).filter((path) =>
      /shader_cache.*\.cache$/.test(path),
    );
  await game.run({ frames: 2, input: [] });
  const made = shaders();
  expect(made).not.toEqual([]);
  writeFiles(game.root, { 'new.gd': 'extends Node\n' });
  await game.build();
  expect(shaders()).toEqual(made);
});

test('the studio refuses an error that shows only past the menu', () => {
  const { folder, git } = repositoryWith(COINS);
  const gandi = cli(folder, { env: { GANDI_CONFIG_DIR: tempFolder(), GANDI_REVIEW_MODE: 'solo' } });
  gandi.json('studio-route', '--category', 'feature', '--workflow', 'prototype', '--goal', 'Enemies lower the shield');
  writeFiles(folder, BROKEN_ENEMY);
  expect(gandi('studio-gate', 'evaluate').stdout).toMatch(/playtest: FAIL[^]*enemy\.gd:6/);
  expect([gandi('studio-gate', 'commit').status, git('log', '--format=%s')]).toEqual([1, 'Start']);
});

describe('a playtest', () => {
  test('has pictures that differ, and plays a changed scene that nothing leads to', async () => {
    const lab = COINS['enemy.tscn'].replace('enemy.gd', 'lab.gd');
    const game = await gameOf(
      { ...COINS, 'lab.tscn': lab, 'lab.gd': BROKEN_ENEMY['enemy.gd'] },
      { timeoutMs: 170_000 },
    );
    const { outcome, pictures } = await game.run({ changed: ['enemy.gd'] });
    expect(outcome).toBe('passed');
    expect(new Set(pictures!.map((file) => readFileSync(file, 'hex'))).size).toBeGreaterThan(1);
    for (const file of ['lab.tscn', 'lab.gd'])
      expect(await game.run({ changed: [file] })).toMatchObject({
        outcome: 'failed',
        digest: { errors: [{ file: 'lab.gd', line: 6 }] },
      });

    writeFiles(game.root, { 'tests/a.yaml': 'version: 2\nscenarios: [{ name: lives, expect: Game.lives == 4 }]' });
    expect(await game.run()).toMatchObject({ outcome: 'failed', digest: { errors: [{ file: 'tests/a.yaml' }] } });
  });

  test('in which nothing happens could not check', async () => {
    const game = await gameOf({
      ...COINS,
      'menu.tscn': COINS['menu.tscn'].replace(/\[node name="Name"[^]*?\n\n|\[connection.*/g, ''),
    });
    expect(await game.run()).toMatchObject({
      outcome: 'unchecked',
      digest: { summary: expect.stringContaining('Nothing happened') },
    });
  });
});
