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


func call_test(tested, method):
	return_from_test(await tested.call(method), tested)


func picture():
	return root.get_texture().get_image()
