# Starts a game again in the same process, which is many times quicker than a new one.
# It says so if anything is left over that it cannot put back, and a new process then takes its place.
extends RefCounted

const DEEPEST = 8

var tree: SceneTree
# Scripts know an autoload as one object for good, so each is emptied and filled again.
var autoloads: Array[Node] = []
var are_used := false
var first_autoloads: int
# The connections that Godot made as it made the autoloads.
var of_engine := []
var settings := []
var buses: AudioBusLayout
var pristine := {}


func _init(own_tree: SceneTree):
	tree = own_tree


func take_autoloads():
	autoloads = tree.root.get_children()
	for node in autoloads:
		tree.root.remove_child(node)
		of_engine.append_array(node.get_incoming_connections().filter(func(it): return it.callable.is_custom()))
	first_autoloads = contents(autoloads).hash()


func remember():
	for name in stored_names(tree.root):
		settings.append([tree.root, name, tree.root.get(name)])
	settings.append([tree.root, "canvas_transform", tree.root.canvas_transform])
	for name in ["time_scale", "physics_ticks_per_second"]:
		settings.append([Engine, name, Engine.get(name)])
	settings.append([tree, "paused", false])
	settings.append([Input, "mouse_mode", Input.mouse_mode])
	settings.append([TranslationServer, "locale", TranslationServer.get_locale()])
	buses = AudioServer.generate_bus_layout()


# As when Godot starts, all of them are in the tree before any is ready, and the scene is ready last.
func add_autoloads(scene: Node):
	are_used = true
	scene.tree_entered.connect(func(): tree.current_scene = scene, CONNECT_ONE_SHOT)
	if tree.root.is_node_ready():
		add_last_first(autoloads + [scene])
		return
	for node in autoloads + [scene]:
		tree.root.add_child(node)


# A node that joins a running tree is ready at once. So those before it are added while it is still entering.
func add_last_first(nodes: Array):
	var last_to_enter := Node.new()
	var node: Node = nodes.pop_back()
	last_to_enter.tree_entered.connect(tree.root.move_child.bind(node, 0))
	if nodes:
		last_to_enter.tree_entered.connect(add_last_first.bind(nodes))
	node.add_child(last_to_enter, false, Node.INTERNAL_MODE_BACK)
	tree.root.add_child(node)
	last_to_enter.free()


func clear():
	for tween in tree.get_processed_tweens():
		tween.kill()
	var nodes := tree.root.get_children()
	nodes.reverse()
	for node in nodes:
		if node in autoloads:
			tree.root.remove_child(node)
		elif is_instance_valid(node):
			node.free()
	for node in autoloads:
		if is_instance_valid(node):
			empty(node)
	for setting in settings:
		if setting[0].get(setting[1]) != setting[2]:
			setting[0].set(setting[1], setting[2])
	AudioServer.set_bus_layout(buses)
	InputMap.load_from_project_settings()
	tree.root.world_2d = World2D.new()
	tree.root.world_3d = tree.root.world_3d.duplicate()


func empty(node: Node):
	for child in node.get_children():
		child.free()
	disconnect_all(node.get_incoming_connections().filter(func(it): return it not in of_engine))
	for declared in node.get_signal_list():
		disconnect_all(node.get_signal_connection_list(declared.name))
	for group in node.get_groups():
		node.remove_from_group(group)
	for name in node.get_meta_list():
		node.remove_meta(name)
	node.set_script(null)
	node.request_ready()


func disconnect_all(connections: Array):
	for connection in connections:
		if connection.signal.is_connected(connection.callable):
			connection.signal.disconnect(connection.callable)


# A script stays loaded, with all that it preloads and the lambdas that it has connected.
func is_clean(files: Array) -> bool:
	for path in files:
		if not ResourceLoader.has_cached(path):
			continue
		var kept := load(path)
		if kept is Script:
			disconnect_all(kept.get_incoming_connections())
			continue
		# A font's properties change as it fills its cache.
		if kept is Font:
			continue
		if not pristine.has(path):
			pristine[path] = parts_of(ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_IGNORE), 0).hash()
		if parts_of(kept, 0).hash() != pristine[path]:
			return false
	return tree.root.get_child_count() == 0 and autoloads.all(func(node): return is_instance_valid(node))


# False if they are not as they were the first time.
func renew_autoloads(game_seed: int) -> bool:
	if not are_used:
		return true
	seed(game_seed)
	for node in autoloads:
		var source := load(ProjectSettings.get_setting("autoload/" + node.name).trim_prefix("*"))
		var fresh: Node = source.instantiate() if source is PackedScene else ClassDB.instantiate(node.get_class())
		for name in stored_names(fresh):
			if node.get(name) != fresh.get(name):
				node.set(name, fresh.get(name))
		if source is Script:
			node.set_script(source)
		else:
			move_into(node, fresh)
		fresh.free()
	return contents(autoloads).hash() == first_autoloads


func move_into(node: Node, fresh: Node):
	for connection in fresh.get_incoming_connections():
		if connection.flags & CONNECT_PERSIST and connection.signal.get_object() != fresh:
			var method := Callable(node, connection.callable.get_method())
			connection.signal.connect(method.bindv(connection.callable.get_bound_arguments()), connection.flags)
	for group in fresh.get_groups():
		node.add_to_group(group)
	var owned := fresh.find_children("*").filter(func(it): return it.owner == fresh)
	for it in owned:
		it.owner = null
	for child in fresh.get_children():
		child.reparent(node)
	for it in owned:
		it.owner = node


func stored_names(object: Object) -> Array:
	var usage := PROPERTY_USAGE_STORAGE | PROPERTY_USAGE_SCRIPT_VARIABLE
	return object.get_property_list().filter(func(it): return it.usage & usage).map(func(it): return it.name)


func parts_of(object: Object, depth: int) -> Array:
	var parts := stored_names(object).map(func(name): return object.get(name))
	if object is Node:
		parts.append(object.get_children())
		parts.append(object.get_incoming_connections().size())
		parts.append(object.get_signal_list().map(func(it): return object.get_signal_connection_list(it.name).size()))
	return contents(parts, depth + 1)


# The same for two values that hold the same. A resource with a file of its own stands as its path.
func contents(value, depth := 0):
	if typeof(value) == TYPE_OBJECT:
		if not is_instance_valid(value) or depth > DEEPEST:
			return null
		return value.resource_path if value is Font or (value is Resource and not value.is_built_in()) else parts_of(value, depth)
	if value is Dictionary:
		return contents([value.keys(), value.values()], depth)
	if value is Array:
		return value.map(func(item): return contents(item, depth))
	return value.get_method() if value is Callable else value
