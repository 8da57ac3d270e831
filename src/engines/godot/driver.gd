# Loads, tests or plays a project, as job.cfg says, and reports on stderr among the engine's own errors.
# Godot 3 and 4 both parse this file. What differs between them is in godot3.gd and godot4.gd.
extends SceneTree

# A test's failure may come after it has returned.
const FRAMES_AFTER_A_TEST = 60
const LONGEST_TEST = 18000

# What this version of Godot calls things.
var names
var job
var frame = 0
var is_over = false
var subject = null
var has_returned = false
var ends_at = LONGEST_TEST


func tell(kind, text = ""):
	printerr("\n@gandi ", kind, " ", str(text).replace("\n", " "))


func finish():
	is_over = true
	tell("done")
	quit(0)


func _initialize():
	var file = ConfigFile.new()
	file.load("res://.gandi/job.cfg")
	job = file.get_value("job", "job")
	seed(1)
	tell("ready")
	if job["kind"] == "play":
		open_main_scene()


func _finalize():
	tell("frames", frame)


func before_frame():
	while job["kind"] == "play" and not is_over and job["input"].size() > 0 and job["input"][0]["frame"] <= frame:
		Input.parse_input_event(event_of(job["input"].pop_front()))
		if Input.has_method("flush_buffered_events"):
			Input.call("flush_buffered_events")


func on_frame():
	if is_over:
		return
	before_frame()
	if job["kind"] == "load":
		load_all()
	elif job["kind"] == "test":
		step_test()
	elif job["kind"] == "play":
		step_play()
	frame += 1


# A script with errors still loads, but nothing can be made from it.
func load_sound(path):
	var resource = load(path)
	var is_sound = resource != null
	if resource is GDScript and not (resource.has_method("is_abstract") and resource.call("is_abstract")):
		is_sound = resource.call(names["can_instance"])
	if not is_sound:
		tell("broken", path)
	return resource if is_sound else null


func load_all():
	var kept = []
	for path in job["files"]:
		tell("file", path)
		var resource = load_sound(path)
		kept.append(resource)
		if resource is PackedScene:
			check_scene(resource, path)
		elif resource is Shader and resource.has_method("get_shader_uniform_list"):
			# This compiles it.
			resource.call("get_shader_uniform_list")
	finish()


# Most faults of a scene show only as its nodes are made. They never enter the tree, so no _ready runs.
func check_scene(packed, path):
	tell("nodes", path)
	var scene = packed.call(names["instance"])
	if scene == null:
		tell("broken", path)
		return
	var state = packed.get_state()
	for at in state.get_connection_count():
		var source = state.get_connection_source(at)
		var target = state.get_connection_target(at)
		var method = state.get_connection_method(at)
		var start = 'The signal "%s" of "%s"' % [state.get_connection_signal(at), source]
		if not scene.has_node(source) or not scene.has_node(target):
			tell("fault", '%s is connected to "%s", but one of those nodes is missing.' % [start, target])
		elif lacks(scene.get_node(target), method):
			tell("fault", '%s calls %s(), which the node "%s" does not have.' % [start, method, scene.get_node(target).name])
	scene.free()


# A broken script has no methods at all, and its own error says why.
func lacks(node, method):
	var script = node.get_script()
	return not node.has_method(method) and (script == null or script.call(names["can_instance"]))


func step_test():
	if frame == 0:
		begin_test()
	elif frame >= ends_at and has_returned:
		finish()
	elif frame >= ends_at:
		tell("failed", "It was still waiting after %d frames." % LONGEST_TEST)
		finish()


func begin_test():
	call("size_window")
	tell("test")
	var source = load_sound(job["file"])
	if source == null:
		return_from_test("Its script cannot be loaded.")
	elif ClassDB.is_parent_class(source.get_instance_base_type(), "MainLoop"):
		return_from_test("Its script must extend Node.")
	else:
		subject = source.new()
		if subject is Node:
			root.add_child(subject)
		call("call_test", subject, job["name"])


func return_from_test(value):
	has_returned = true
	ends_at = frame + FRAMES_AFTER_A_TEST
	if typeof(value) == TYPE_BOOL and value:
		tell("passed")
	elif typeof(value) == TYPE_NIL:
		tell("returned")
	else:
		tell("failed", value if typeof(value) == TYPE_STRING else "It did not return true.")


func event_of(given):
	var event
	if given.has("action"):
		event = InputEventAction.new()
		event.action = given["action"]
	else:
		event = InputEventKey.new()
		for property in names["key_properties"]:
			event.set(property, OS.call(names["find_key"], given["key"]))
	event.pressed = given["isDown"]
	return event


func open_main_scene():
	for given in job["input"]:
		if given.has("action") and not InputMap.has_action(given["action"]):
			tell("unknown", "action " + given["action"])
			finish()
			return
		if given.has("key") and OS.call(names["find_key"], given["key"]) == 0:
			tell("unknown", "key " + given["key"])
			finish()
			return
	var packed = load_sound(ProjectSettings.get_setting("application/run/main_scene"))
	if packed == null:
		finish()
		return
	var scene = packed.call(names["instance"])
	root.add_child(scene)
	current_scene = scene


func step_play():
	if job["pictures"].has(str(frame)):
		call("picture").save_png(job["pictures"][str(frame)])
	if frame == job["frames"]:
		finish()
