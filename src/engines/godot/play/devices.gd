# Simulated input. Godot holds each event until the next frame begins, as it does with real ones.
extends RefCounted

var tree: SceneTree
var pointer := Vector2.ZERO
# In a window, Godot asks the display where the pointer is. Only on a display of our own may it be moved.
var moves_real_pointer := false
var mouse_mask := 0
# The events that would let go of all that is held.
var releases := {}


func _init(own_tree: SceneTree):
	tree = own_tree


func send(given: Dictionary):
	if given.has("x"):
		move(Vector2(given.x, given.y))
	if given.has("text"):
		for letter in given.text:
			var key := key_event("Enter" if letter == "\n" else letter.to_upper())
			key.unicode = letter.unicode_at(0)
			press(key, true)
			press(key, false)
	elif given.has("axis"):
		var motion := InputEventJoypadMotion.new()
		motion.axis = int(given.axis)
		motion.axis_value = given.value
		press(motion, true)
	elif given.has("isDown"):
		press(event_of(given), given.isDown)


func release_all():
	for event in releases.values():
		press(event, false)
	move(Vector2.ZERO)
	for action in InputMap.get_actions():
		Input.action_release(action)


func key_event(name: String) -> InputEventKey:
	var key := InputEventKey.new()
	key.keycode = OS.find_keycode_from_string(name)
	key.physical_keycode = key.keycode
	return key


func event_of(given: Dictionary) -> InputEvent:
	if given.has("action"):
		return bound_to(given.action)
	if given.has("key"):
		return key_event(given.key)
	var button = InputEventJoypadButton.new() if given.has("joypad") else InputEventMouseButton.new()
	button.button_index = int(given.get("joypad", given.get("mouse")))
	return button


# A button's shortcut does not notice an action by itself, so this is what a player would press for it.
func bound_to(action: String) -> InputEvent:
	var bound: Array = InputMap.action_get_events(action) if InputMap.has_action(action) else []
	var keys := bound.filter(func(event): return event is InputEventKey)
	if bound.is_empty():
		var bare := InputEventAction.new()
		bare.action = action
		return bare
	var event: InputEvent = (keys + bound)[0].duplicate()
	event.device = maxi(event.device, 0)
	if event is InputEventKey:
		event.keycode = event.keycode if event.keycode else event.physical_keycode
		event.physical_keycode = event.physical_keycode if event.physical_keycode else event.keycode
	return event


func move(to: Vector2):
	var motion := InputEventMouseMotion.new()
	var from := pointer
	pointer = tree.root.get_final_transform() * to
	if moves_real_pointer:
		Input.warp_mouse(pointer)
	motion.relative = pointer - from
	motion.screen_relative = motion.relative
	post(motion)


func press(kind: InputEvent, is_down: bool):
	var event := kind.duplicate()
	var control := kind.as_text()
	if event is InputEventJoypadMotion:
		event.axis_value *= int(is_down)
		control = str("axis ", event.axis)
	else:
		event.pressed = is_down
	if event is InputEventKey:
		event.shift_pressed = event.shift_pressed or releases.has(key_event("Shift").as_text())
		event.ctrl_pressed = event.ctrl_pressed or releases.has(key_event("Ctrl").as_text())
		event.alt_pressed = event.alt_pressed or releases.has(key_event("Alt").as_text())
		if event.unicode == 0 and event.keycode < KEY_SPECIAL:
			event.unicode = event.keycode if event.shift_pressed else char(event.keycode).to_lower().unicode_at(0)
	if event is InputEventMouseButton:
		var bit: int = 1 << (event.button_index - 1)
		mouse_mask = mouse_mask | bit if is_down else mouse_mask & ~bit
	if is_down:
		releases[control] = kind
	else:
		releases.erase(control)
	post(event)


func post(event: InputEvent):
	if event is InputEventMouse:
		event.position = pointer
		event.global_position = pointer
		event.button_mask = mouse_mask
	var was_held_back := Input.use_accumulated_input
	Input.use_accumulated_input = true
	Input.parse_input_event(event)
	Input.use_accumulated_input = was_held_back
