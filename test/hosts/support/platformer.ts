// A tiny Godot 3 game. Its player can jump again and again in the air.
const player = (mayJump: string) => `extends KinematicBody2D

const GRAVITY = 900
const JUMP_SPEED = 300
const WALK_SPEED = 60

var velocity = Vector2()


func _physics_process(delta):
	velocity.x = WALK_SPEED if Input.is_action_pressed("ui_right") else 0
	velocity.y += GRAVITY * delta
	if ${mayJump}:
		velocity.y = -JUMP_SPEED
	velocity = move_and_slide(velocity, Vector2.UP)
`;

export const PLATFORMER = {
  'project.godot': `config_version=4

[application]
config/name="Hop"
run/main_scene="res://level.tscn"

[display]
window/size/width=320
window/size/height=240

[input]
jump={
"deadzone": 0.5,
"events": [ Object(InputEventKey,"scancode":32) ]
}
`,
  'level.tscn': `[gd_scene load_steps=4 format=2]

[ext_resource path="res://player.gd" type="Script" id=1]

[sub_resource type="RectangleShape2D" id=1]
extents = Vector2( 8, 8 )

[sub_resource type="RectangleShape2D" id=2]
extents = Vector2( 1000, 20 )

[node name="Level" type="Node2D"]

[node name="Player" type="KinematicBody2D" parent="."]
position = Vector2( 40, 192 )
script = ExtResource( 1 )

[node name="Shape" type="CollisionShape2D" parent="Player"]
shape = SubResource( 1 )

[node name="Look" type="Polygon2D" parent="Player"]
color = Color( 1, 0, 0, 1 )
polygon = PoolVector2Array( -8, -8, 8, -8, 8, 8, -8, 8 )

[node name="Ground" type="StaticBody2D" parent="."]
position = Vector2( 160, 220 )

[node name="Shape" type="CollisionShape2D" parent="Ground"]
shape = SubResource( 2 )

[node name="Look" type="Polygon2D" parent="Ground"]
color = Color( 0, 0.6, 0, 1 )
polygon = PoolVector2Array( -160, -20, 160, -20, 160, 20, -160, 20 )
`,
  'player.gd': player('Input.is_action_just_pressed("jump")'),
};

export const JUMP_MEND = { 'player.gd': player('Input.is_action_just_pressed("jump") and is_on_floor()') };

/** `test_jumps_from_the_ground` always passes, and `test_cannot_jump_in_the_air` only after the mend. */
export const JUMP_TEST = {
  'test/test_jump.gd': `extends Node

var player


func _ready():
	add_child(load("res://level.tscn").instance())
	player = get_node("Level/Player")


func frames(count):
	for _frame in range(count):
		yield(get_tree(), "physics_frame")


func jump_after(count):
	yield(frames(count), "completed")
	Input.action_press("jump")
	yield(frames(2), "completed")
	Input.action_release("jump")


func test_jumps_from_the_ground():
	yield(jump_after(10), "completed")
	return player.velocity.y < 0


func test_cannot_jump_in_the_air():
	yield(jump_after(10), "completed")
	yield(jump_after(25), "completed")
	if player.velocity.y < 0:
		return "The player jumped again in the air."
	return true
`,
};
