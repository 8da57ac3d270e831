// What the skills say about Godot is run on it. Needs Godot 3 and 4.
import { expect, test } from 'vitest';
import { loadKnowledge } from '../../src/studio/knowledge/index.ts';
import { gameOf } from '../studio/engines/steps.ts';
import { COINS } from './support/coins.ts';
import { PLATFORMER } from './support/platformer.ts';

/** Each example names its file in its first line. */
function examplesOf(skill: string): Record<string, string> {
  const text = loadKnowledge(import.meta.dirname)
    .skill(skill)
    .text();
  return Object.fromEntries(
    [...text.matchAll(/```\w+\n([#;] (\S+)\n[^]*?)```/g)].map(([, code, file]) => [file, code]),
  );
}

const HERO = `extends CharacterBody2D
@export var clock: Timer
@export var speed := 120
var events := 0
func _physics_process(_delta):
\tvelocity.x = speed * Input.get_axis("ui_left", "ui_right")
\tmove_and_slide()
func _input(_event):
\tevents += 1
func _on_clock_timeout():
\tpass
`;

const FACTS = `extends Node

@abstract class Base:
\t@abstract func act()

static var count := 0

func made(from := "", to := "") -> Node:
\tvar path := "user://%d.tscn" % randi()
\tFileAccess.open(path, FileAccess.WRITE).store_string(FileAccess.get_file_as_string("res://hero.tscn").replace(from, to))
\treturn load(path).instantiate()

func rest_of(...rest):
\treturn rest

func test_scene_files() -> void:
\tassert(made().clock is Timer and made().is_in_group("heroes") and made().has_node("%Clock"))
\tassert(made(' node_paths=PackedStringArray("clock")').clock == null)
\tassert(made("script = ", "speed = 1\\nscript = ").speed == 120 and made("clock = ", "speed = 1\\nclock = ").speed == 1)
\tassert(made("clock = ", "rect_position = Vector2(1, 1)\\nclock = ").position == Vector2.ZERO)
\tvar first := made()
\tassert(first.get_node("Shape").shape == load(first.scene_file_path).instantiate().get_node("Shape").shape)
\tfirst = made("radius", "resource_local_to_scene = true\\nradius")
\tassert(first.get_node("Shape").shape != load(first.scene_file_path).instantiate().get_node("Shape").shape)
\tvar other := FileAccess.get_file_as_string("res://enemy.gd.uid").strip_edges()
\tassert(made('type="Script"', 'type="Script" uid="%s"' % other).get_script() == load("res://enemy.gd"))

func test_input() -> void:
\tvar hero := made()
\tadd_child(hero)
\tInput.action_press("jump")
\tawait get_tree().create_timer(0.1).timeout
\tassert(hero.events == 0 and get_tree().current_scene == null)
\tvar key := InputEventKey.new()
\tkey.keycode = KEY_A
\tInput.parse_input_event(key)
\tawait get_tree().create_timer(0.1).timeout
\tassert(hero.events == 1)

func test_versions() -> void:
\tvar typed: Dictionary[String, int] = {"a": 1}
\tfor key: String in typed:
\t\tassert(Parallax2D.new() as Node is not Control and rest_of(key, 2) == ["a", 2])
\tTileMapLayer.new().set_cell(Vector2i.ZERO)
\tassert(FileAccess.open("user://a", FileAccess.WRITE).store_8(1))
\tvar holder := CanvasTexture.new()
\tholder.diffuse_texture = load("res://look.tres")
\tassert(holder.duplicate(true).diffuse_texture == holder.diffuse_texture)
\tassert(holder.duplicate_deep(Resource.DEEP_DUPLICATE_ALL).diffuse_texture != holder.diffuse_texture)
\tResourceSaver.save(packed(made()), "user://saved.tscn")
\tvar saved := FileAccess.get_file_as_string("user://saved.tscn")
\tassert("unique_id=" in saved and "load_steps" not in saved)
\tassert(not [1].has(JSON.parse_string("1")))
\tvar local := [0].size()
\t(func(): local += 1).call()
\tassert(local == 1)

func packed(node: Node) -> PackedScene:
\tvar scene := PackedScene.new()
\tscene.pack(node)
\treturn scene
`;

test('the skill for Godot 4 is true', async () => {
  const game = await gameOf({
    ...COINS,
    ...examplesOf('godot-4'),
    'hero.gd': HERO,
    'look.tres': '[gd_resource type="PlaceholderTexture2D" format=3]\n[resource]\n',
    'test/test_facts.gd': FACTS,
    'test/test_max.gd': 'extends Node\nvar most := max(1, randi())\n',
    'test/test_untyped.gd': 'extends Node\nvar items := []\nvar first := items[0]\n',
  });
  const { tests, digest } = await game.test();
  expect(tests!.failed, JSON.stringify(digest.errors)).toEqual(['test/test_max.gd', 'test/test_untyped.gd']);
  expect(tests!.passed).toHaveLength(5);
});

test('the example for Godot 3 passes', async () => {
  const { digest } = await (await gameOf({ ...PLATFORMER, ...examplesOf('godot-3') })).test();
  expect(digest).toMatchObject({ errors: [], summary: '1 of 1 test passed.' });
});
