// A small Godot 4 game. A menu leads to a level, where a player collects coins and enemies come after a while.
export const COINS = {
  'project.godot': `config_version=5

[application]
config/name="Coins"
run/main_scene="res://menu.tscn"

[autoload]
Game="*res://game.gd"

[display]
window/size/viewport_width=320
window/size/viewport_height=240

[input]
move_left={
"deadzone": 0.2,
"events": [Object(InputEventKey,"physical_keycode":4194319), Object(InputEventJoypadMotion,"axis":0,"axis_value":-1.0)]
}
move_right={
"deadzone": 0.2,
"events": [Object(InputEventKey,"physical_keycode":4194321), Object(InputEventJoypadMotion,"axis":0,"axis_value":1.0)]
}
jump={
"deadzone": 0.2,
"events": [Object(InputEventKey,"physical_keycode":32), Object(InputEventJoypadButton,"button_index":0)]
}

[rendering]
renderer/rendering_method="gl_compatibility"
`,
  'game.gd': `extends Node

signal scored(points: int)

var lives := 3
var score := 0
var nickname := ""
var items: Array[String] = []


func add(points: int) -> void:
\tscore += points
\titems.append("coin")
\tscored.emit(points)
`,
  'menu.gd': `extends Control


func _on_start_pressed() -> void:
\tGame.nickname = $Name.text
\tget_tree().change_scene_to_file("res://level.tscn")


func _on_quit_pressed() -> void:
\tget_tree().quit()
`,
  'menu.tscn': `[gd_scene format=3]

[ext_resource type="Script" path="res://menu.gd" id="1"]

[node name="Menu" type="Control"]
script = ExtResource("1")

[node name="Name" type="LineEdit" parent="."]
offset_left = 100.0
offset_top = 20.0
offset_right = 220.0
offset_bottom = 60.0

[node name="Start" type="Button" parent="."]
offset_left = 100.0
offset_top = 100.0
offset_right = 220.0
offset_bottom = 140.0
text = "Start"

[node name="Quit" type="Button" parent="."]
offset_left = 100.0
offset_top = 180.0
offset_right = 220.0
offset_bottom = 220.0
text = "Quit"

[connection signal="pressed" from="Start" to="." method="_on_start_pressed"]
[connection signal="pressed" from="Quit" to="." method="_on_quit_pressed"]
`,
  'level.gd': `extends Node2D

var luck := RandomNumberGenerator.new()


func _ready() -> void:
\trandomize()
\tGame.scored.connect(func(_points): $HUD/Score.text = str(Game.score))


func _on_coin_area_entered(_area: Area2D) -> void:
\tGame.add(1)
\t$Coin.queue_free()


func _on_timer_timeout() -> void:
\tvar enemy: Node2D = preload("res://enemy.tscn").instantiate()
\tenemy.position = Vector2(randf_range(0, 320), luck.randf_range(0, 50))
\tadd_child(enemy)
`,
  'player.gd': `extends Area2D

var jumps := 0
var jumps_drawn := 0


func _physics_process(delta: float) -> void:
\tposition.x += 120 * delta * Input.get_axis("move_left", "move_right")
\tif Input.is_action_just_pressed("jump"):
\t\tjumps += 1


func _process(_delta: float) -> void:
\tif Input.is_action_just_pressed("jump"):
\t\tjumps_drawn += 1
`,
  'level.tscn': `[gd_scene format=3]

[ext_resource type="Script" path="res://level.gd" id="1"]
[ext_resource type="Script" path="res://player.gd" id="2"]

[sub_resource type="CircleShape2D" id="round"]

[node name="Level" type="Node2D"]
script = ExtResource("1")

[node name="Player" type="Area2D" parent="."]
position = Vector2(40, 200)
script = ExtResource("2")

[node name="Shape" type="CollisionShape2D" parent="Player"]
shape = SubResource("round")

[node name="Look" type="ColorRect" parent="Player"]
offset_left = -10.0
offset_top = -10.0
offset_right = 10.0
offset_bottom = 10.0
color = Color(1, 0, 0, 1)

[node name="Coin" type="Area2D" parent="."]
position = Vector2(160, 200)

[node name="Shape" type="CollisionShape2D" parent="Coin"]
shape = SubResource("round")

[node name="Timer" type="Timer" parent="."]
autostart = true

[node name="HUD" type="CanvasLayer" parent="."]

[node name="Score" type="Label" parent="HUD"]
text = "0"

[connection signal="area_entered" from="Coin" to="." method="_on_coin_area_entered"]
[connection signal="timeout" from="Timer" to="." method="_on_timer_timeout"]
`,
  'enemy.gd': `extends Node2D


func _physics_process(delta: float) -> void:
\tposition.y += 30 * delta
`,
  'enemy.tscn': `[gd_scene format=3]

[ext_resource type="Script" path="res://enemy.gd" id="1"]

[node name="Enemy" type="Node2D" groups=["enemies"]]
script = ExtResource("1")
`,
};

/** Every enemy fails at line 6 of its script. None comes before the menu is left and a second has passed. */
export const BROKEN_ENEMY = { 'enemy.gd': `${COINS['enemy.gd']}\tget_parent().get("shield").hide()\n` };
