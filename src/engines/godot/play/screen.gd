# Godot learns what is on the screen as it draws, and a run does not draw. So this tells the nodes that want to know.
extends RefCounted

# rewrite.ts makes is_on_screen() ask for this.
const ON_SCREEN = &"gandi_on_screen"
# By an enabler's enable_mode.
const MODES = [Node.PROCESS_MODE_INHERIT, Node.PROCESS_MODE_ALWAYS, Node.PROCESS_MODE_WHEN_PAUSED]

var notifiers := []


func _init(tree: SceneTree):
	tree.node_added.connect(on_node_added)


func on_node_added(node: Node):
	if node is VisibleOnScreenNotifier2D:
		RenderingServer.canvas_item_set_visibility_notifier(node.get_canvas_item(), false, Rect2(), Callable(), Callable())
	elif node is VisibleOnScreenNotifier3D:
		RenderingServer.visibility_notifier_set_callbacks(node.get_base(), Callable(), Callable())
	else:
		return
	node.remove_meta(ON_SCREEN)
	if not notifiers.has(node):
		notifiers.append(node)


func look():
	if notifiers.is_empty():
		return
	notifiers = notifiers.filter(func(node): return is_instance_valid(node) and node.is_inside_tree())
	for node in notifiers.duplicate():
		if not is_instance_valid(node) or not node.is_inside_tree() or shows(node) == node.has_meta(ON_SCREEN):
			continue
		var has_entered: bool = not node.has_meta(ON_SCREEN)
		node.set_meta(ON_SCREEN, true if has_entered else null)
		var enabled = node.get_node_or_null(node.enable_node_path) if "enable_mode" in node else null
		if enabled:
			enabled.process_mode = MODES[node.enable_mode] if has_entered else Node.PROCESS_MODE_DISABLED
		node.emit_signal("screen_entered" if has_entered else "screen_exited")


func shows(node: Node) -> bool:
	if not node.is_visible_in_tree():
		return false
	if node is Node2D:
		return node.get_viewport_rect().intersects(node.get_global_transform_with_canvas() * node.rect)
	var camera := node.get_viewport().get_camera_3d()
	var box: AABB = node.global_transform * node.aabb
	return camera and camera.get_frustum().all(func(side): return not side.is_point_over(nearest(box, side)))


func nearest(box: AABB, side: Plane) -> Vector3:
	return box.get_center() - box.size * side.normal.sign() / 2
