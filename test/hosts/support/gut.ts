/**
 * Stands in for GUT 7 on a real Godot 3, with its faults: a test that crashes is no failure, messages are not escaped,
 * and it looks for a newer version. Here that look is only a failure, and reaches no network.
 */
export const GUT_STAND_IN = {
  'addons/gut/utils.gd': `extends Node
func _ready():
	_http_request_latest_version()
func _http_request_latest_version():
	assert(false, "It looked for a newer version.")
`,
  'addons/gut/test.gd': `extends Node
var status = "no asserts"
var failure = ""
func assert_true(value, text = ""):
	status = "pass" if value else "fail"
	failure = "" if value else '<failure message="failed">%s\\n at line 3</failure>' % text
`,
  'addons/gut/gut_cmdln.gd': `extends SceneTree
func option(name):
	for word in OS.get_cmdline_args():
		if word.begins_with(name + "="):
			return word.split("=")[1]
func _idle(_delta):
	root.add_child(load("res://addons/gut/utils.gd").new())
	var path = option("-gdir") + "/test_it.gd"
	var xml = "<testsuites><testsuite>"
	for method in load(path).get_script_method_list():
		if method.name.begins_with("test_"):
			var test = load(path).new()
			test.call(method.name)
			xml += '<testcase name="%s" status="%s" classname="%s">%s</testcase>' % [method.name, test.status, path, test.failure]
			test.free()
	var file = File.new()
	file.open(option("-gjunit_xml_file"), File.WRITE)
	file.store_string(xml + "</testsuite></testsuites>")
	file.close()
	quit(1 if "<failure" in xml else 0)
`,
};
