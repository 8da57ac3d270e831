extends "driver.gd"


func _init():
	names = {
		"can_instance": "can_instantiate",
		"instance": "instantiate",
		"find_key": "find_keycode_from_string",
		"key_properties": ["keycode", "physical_keycode"],
	}


func _physics_process(_delta):
	before_frame()
	return false


func _process(_delta):
	on_frame()
	return false


# A window with no display is 64 by 64, and takes no clicks until it has seen the mouse.
func size_window():
	var setting = "display/window/size/viewport_"
	root.size = Vector2i(ProjectSettings.get_setting(setting + "width"), ProjectSettings.get_setting(setting + "height"))
	root.notification(Node.NOTIFICATION_VP_MOUSE_ENTER)


func call_test(tested, method):
	return_from_test(await tested.call(method))


func picture():
	return root.get_texture().get_image()
