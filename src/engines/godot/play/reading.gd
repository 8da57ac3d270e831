# Reads a game between two frames. wants.ts says what to read, and copies.ts takes the answer.
extends RefCounted

const AXES = {
	TYPE_VECTOR2: ["x", "y"],
	TYPE_VECTOR2I: ["x", "y"],
	TYPE_VECTOR3: ["x", "y", "z"],
	TYPE_VECTOR3I: ["x", "y", "z"],
	TYPE_VECTOR4: ["x", "y", "z", "w"],
	TYPE_VECTOR4I: ["x", "y", "z", "w"],
	TYPE_QUATERNION: ["x", "y", "z", "w"],
	TYPE_COLOR: ["r", "g", "b", "a"],
	TYPE_RECT2: ["position", "size"],
	TYPE_RECT2I: ["position", "size"],
	TYPE_AABB: ["position", "size"],
	TYPE_TRANSFORM2D: ["x", "y", "origin"],
	TYPE_TRANSFORM3D: ["basis", "origin"],
	TYPE_BASIS: ["x", "y", "z"],
}
const DEEPEST = 12
const SHOWN = {"letters": 80, "items": 8}
const MOST_SURVEYED = 40

var tree: SceneTree
# Each is [name] or [name, path], with how often it was emitted.
var emissions := {}
# The files of the scenes that have been in the tree.
var scenes := {}


func _init(own_tree: SceneTree):
	tree = own_tree
	tree.node_added.connect(on_node_added)


func begin(signals: Array):
	emissions.clear()
	for watched in signals:
		emissions[watched] = 0


func unknown_among(names: Array) -> Array:
	var classes := Array(ClassDB.get_class_list()) if names else []
	return names.filter(func(name): return not classes.any(func(it): return ClassDB.class_has_signal(it, name)))


func on_node_added(source: Node):
	if source.scene_file_path:
		scenes[source.scene_file_path.trim_prefix("res://")] = true
	for watched in emissions:
		var mark := str("gandi_", watched[0].hash())
		if not source.has_signal(watched[0]) or source.has_meta(mark):
			continue
		source.set_meta(mark, true)
		var inputs: int = source.get_signal_list().filter(func(it): return it.name == watched[0])[0].args.size()
		var count := count_emission.bind(source, watched[0])
		source.connect(watched[0], count.unbind(inputs) if inputs else count)


func count_emission(source: Node, name: String):
	for watched in emissions:
		if watched[0] == name and (watched.size() == 1 or node(watched[1]) == source):
			emissions[watched] += 1


# The words of conditions.


func node(path: String) -> Node:
	var scene := tree.current_scene
	var found := scene.get_node_or_null(path) if scene and scene.is_inside_tree() else null
	return found if found else tree.root.get_node_or_null(path)


func autoload(name: String) -> Node:
	return tree.root.get_node_or_null(name)


func group(name: String) -> Array:
	return tree.get_nodes_in_group(name)


func emitted(name: String, path = null) -> int:
	return emissions[[name, path] if path else [name]]


func scene() -> String:
	return tree.current_scene.scene_file_path.trim_prefix("res://") if tree.current_scene else ""


func paused() -> bool:
	return tree.paused


func pressed(action: String) -> bool:
	return InputMap.has_action(action) and Input.is_action_pressed(action)


func of_game(wants: Dictionary) -> Dictionary:
	var parts := {}
	for key in wants:
		parts[key] = copy(part_of(self, key)[0], wants[key])
	return parts


# In an array, or nothing if it has no such part. A key in brackets is a method with its arguments.
func part_of(whole, key: String) -> Array:
	if key.begins_with("["):
		var words: Array = JSON.parse_string(key)
		var method := Callable.create(whole, words[0])
		if not method.is_valid():
			return []
		var result = method.callv(words.slice(1))
		return [result] if result != null or may_give_null(whole, words[0], words.size() - 1) else []
	if whole is Object:
		return [whole.get(key)] if key in whole else []
	return [whole[key]] if key in AXES.get(typeof(whole), []) else []


# A call with the wrong arguments gives null too, and says nothing.
func may_give_null(whole, name: String, count: int) -> bool:
	for method in whole.get_method_list() if whole is Object else []:
		if method.name == name:
			var takes_them: bool = count <= method.args.size() and count >= method.args.size() - method.default_args.size()
			return takes_them and method.return.type in [TYPE_NIL, TYPE_OBJECT]
	return false


func copy(value, wants: Dictionary, depth := 0):
	var type := typeof(value)
	if (type == TYPE_OBJECT and not is_instance_valid(value)) or depth > DEEPEST:
		return null
	if type == TYPE_FLOAT and not is_finite(value):
		return {"number": "NaN" if is_nan(value) else "Infinity" if value > 0 else "-Infinity"}
	if type <= TYPE_STRING:
		return value
	if type == TYPE_STRING_NAME or type == TYPE_NODE_PATH:
		return str(value)
	if type >= TYPE_ARRAY:
		var items := []
		for item in value:
			items.append(copy(item, wants, depth + 1))
		return items
	var parts := {}
	if type == TYPE_DICTIONARY:
		for key in value:
			parts[str(key)] = copy(value[key], wants.merged(wants.get(str(key), {})), depth + 1)
		return {"type": "Dictionary", "parts": parts}
	var own: Array = ["name"] if value is Node else AXES.get(type, [])
	var made := {"type": type_string(type), "id": str(value), "parts": parts}
	for key in own + wants.keys():
		for part in part_of(value, key):
			parts[key] = copy(part, wants.get(key, {}), depth + 1)
	if type == TYPE_OBJECT:
		made.merge({"type": value.get_class(), "id": str(value.get_instance_id())}, true)
		if not parts.has_all(wants.keys()):
			made["known"] = value.get_property_list().map(func(it): return it.name)
	return made


# Gives what stands in the way, if anything does.
func put(path: Array, value) -> String:
	var holder: Object = self
	var keys := []
	var found = self
	for key in path:
		if typeof(found) == TYPE_OBJECT:
			holder = found
			keys = []
		var part := [found[key]] if found is Dictionary and found.has(key) else part_of(found, key)
		if part.is_empty() or (part[0] == null and key != path[-1]):
			return "it is not there yet. Check its name, or play on first."
		keys.append(key)
		found = part[0]
	var fitted = fit(value, found)
	if fitted.is_empty():
		return "it is of type %s, and that value does not fit." % type_string(typeof(found))
	holder.set_indexed(":".join(keys), fitted[0])
	return ""


# In an array, or nothing. JSON has no whole numbers, vectors or typed arrays.
func fit(value, old) -> Array:
	var axes: Array = AXES.get(typeof(old), [])
	if axes and value is Array and value.size() == axes.size() and value.all(func(it): return it is float):
		for at in axes.size():
			old[axes[at]] = value[at]
		return [old]
	if old is Array and value is Array:
		var items: Array = old.duplicate()
		items.assign(value)
		return [items]
	var is_whole: bool = old is int and value is float and value == floorf(value)
	if is_whole or (old is StringName and value is String):
		return [type_convert(value, typeof(old))]
	return [value] if old == null or typeof(old) == typeof(value) else []


func variables_of(object: Object) -> Array:
	var script: Script = object.get_script()
	if not script:
		return []
	var all := script.get_script_property_list()
	return all.filter(func(it): return it.usage & PROPERTY_USAGE_SCRIPT_VARIABLE).map(func(it): return it.name)


func brief(value):
	if value is Array or value is Dictionary:
		var is_plain: bool = value.size() <= SHOWN.items and not "#" in str(value) and not "RID(" in str(value)
		return str(value).left(SHOWN.letters) if is_plain else "%d items" % value.size()
	var is_number: bool = value is int or (value is float and is_finite(value))
	return value if value == null or value is bool or is_number else str(value).left(SHOWN.letters)


func path_of(it: Node) -> String:
	var top := tree.current_scene
	return str(top.get_path_to(it) if top and (top == it or top.is_ancestor_of(it)) else it.get_path())


# The nodes nearest the root come first, so that those which are left out are the deepest.
func tree_order(most: int) -> Array:
	var nodes := tree.root.get_children()
	var at := 0
	while at < nodes.size() and nodes.size() < most:
		nodes.append_array(nodes[at].get_children())
		at += 1
	return nodes.slice(0, most)


func tree_of(most: int) -> Dictionary:
	var nodes := tree_order(most)
	nodes.sort_custom(func(one, other): return other.is_greater_than(one))
	var total := tree.root.find_children("*", "", true, false).filter(is_own).size()
	return {"scene": scene(), "paused": tree.paused, "scenes": scenes.keys(), "total": total, "nodes": nodes.map(state_of)}


func is_own(it: Node) -> bool:
	return it == tree.root or (it in it.get_parent().get_children() and is_own(it.get_parent()))


func state_of(it: Node) -> Dictionary:
	var state := {"path": path_of(it), "name": it.name, "type": it.get_class(), "depth": it.get_path().get_name_count() - 2}
	if it.get_script():
		state["script"] = it.get_script().resource_path.trim_prefix("res://")
		state["variables"] = {}
	for name in variables_of(it):
		# These show only numbers that differ from one process to the next.
		if typeof(it.get(name)) not in [TYPE_OBJECT, TYPE_RID, TYPE_CALLABLE, TYPE_SIGNAL]:
			state.variables[name] = brief(it.get(name))
	if it is Node2D or it is Node3D or it is Control:
		state["position"] = AXES[typeof(it.position)].map(func(axis): return brief(it.position[axis]))
	if it.get("visible") is bool and not it.visible:
		state["visible"] = false
	if it.get("text") is String and it.text:
		state["text"] = brief(it.text)
	if it is BaseButton and it.is_visible_in_tree():
		state["clickAt"] = centre_of(it)
	var groups := Array(it.get_groups()).map(func(name): return str(name)).filter(func(name): return name[0] != "_")
	if groups:
		groups.sort()
		state["groups"] = groups
	return state


func centre_of(control: Control) -> Array:
	var centre := control.get_global_transform_with_canvas() * (control.size / 2)
	var window := control.get_viewport()
	if window is Window and window != tree.root:
		centre += Vector2(window.position)
	return [roundi(centre.x), roundi(centre.y)]


# What a search goes by: what can be clicked, and the values that may tell one state of the game from another.
func survey() -> Dictionary:
	var controls := []
	for type in ["BaseButton", "LineEdit", "TextEdit"]:
		for it in tree.root.find_children("*", type, true, false):
			if it.is_visible_in_tree() and not it.get("disabled") and it.get_window().visible:
				controls.append({"name": str(it.name), "at": centre_of(it), "takesText": type != "BaseButton"})
	var values := {}
	var places := {}
	var looks := []
	for it in tree_order(10 * MOST_SURVEYED):
		looks.append([it.get("transform"), it.get("visible"), it.get("modulate"), it.get("text"), it.get("frame")])
		if it.name.begins_with("@") or values.size() + places.size() > MOST_SURVEYED:
			continue
		for name in variables_of(it):
			if it.get(name) is int or it.get(name) is bool or it.get(name) is String:
				values[str(it.name, ".", name)] = it.get(name)
		if it is Label:
			values[str(it.name)] = it.text if it.is_visible_in_tree() else ""
		elif it.get_script() and it is Node2D:
			places[it.name] = str((it.global_position / 64).round())
		elif it.get_script() and it is Node3D:
			places[it.name] = str((it.global_position / 2).round())
	return {"scene": scene(), "controls": controls, "values": values, "places": places, "scenes": scenes.keys(), "looks": looks.hash()}
