extends "driver.gd"


func _init():
	names = {
		"can_instance": "can_instance",
		"instance": "instance",
		"find_key": "find_scancode_from_string",
		"key_properties": ["scancode", "physical_scancode"],
	}


func _iteration(_delta):
	before_frame()


func _idle(_delta):
	on_frame()


func size_window():
	var setting = "display/window/size/"
	root.set_size(Vector2(ProjectSettings.get_setting(setting + "width"), ProjectSettings.get_setting(setting + "height")))


func call_test(tested, method):
	var value = tested.call(method)
	if value is GDScriptFunctionState:
		value = yield(value, "completed")
	return_from_test(value)


func picture():
	var image = root.get_texture().get_data()
	image.flip_y()
	return image
