# Plays a project for link.ts. Between two frames it waits for a command, and it answers each with one message.
extends SceneTree

const World = preload("world.gd")
const Devices = preload("devices.gd")
const Reading = preload("reading.gd")
const Restart = preload("restart.gd")
const Screen = preload("screen.gd")

var job: Dictionary = JSON.parse_string(OS.get_environment("GANDI_JOB"))
var link := StreamPeerTCP.new()
var devices := Devices.new(self)
var reading := Reading.new(self)
var restart := Restart.new(self)
var screen := Screen.new(self)
# The command that is waiting for frames to pass, and how many.
var command := {"kind": "open"}
var frames_left := 2
var started: Dictionary
var frame_began := 0
var frame_usec := []


# Godot deletes queued objects last in a frame, so a call that this one defers comes after all of the frame's work.
class FrameEnd:
	extends Object
	var then: Callable

	func _notification(what):
		if what == NOTIFICATION_PREDELETE:
			then.call_deferred()


# This comes before the autoloads are made.
func _init():
	seed(int(job.seed))
	World.frame_rate = Engine.physics_ticks_per_second


func _initialize():
	RenderingServer.render_loop_enabled = false
	node_added.connect(on_node_added)
	restart.take_autoloads()
	link.connect_to_host("127.0.0.1", int(job.port))
	while link.poll() == OK and link.get_status() == StreamPeerTCP.STATUS_CONNECTING:
		OS.delay_usec(200)
	link.set_no_delay(true)
	link.put_data((job.token + "\n").to_utf8_buffer())
	if job.playsOnce:
		root.tree_entered.connect(serve)
		root.ready.connect(serve)


func on_node_added(node: Node):
	if node is GPUParticles2D or node is GPUParticles3D:
		World.reseed()


func _process(_delta):
	var end := FrameEnd.new()
	end.then = after_frame
	queue_delete(end)
	return false


func after_frame():
	frames_left -= 1
	if command.kind == "step":
		screen.look()
		World.frames += 1
		frame_usec.append(Time.get_ticks_usec() - frame_began)
		printerr("\n@gandi frame ", World.frames)
	if frames_left <= 0 or (World.has_quit and command.kind == "step"):
		serve()
	else:
		begin_frame()


# Answers, and takes commands until one needs Godot to go on.
func serve():
	frames_left = 0
	while frames_left == 0:
		var answer = JSON.stringify(call("end_" + command.kind), "", false, true)
		printerr("\n@gandi answered")
		link.put_data((answer + "\n").to_utf8_buffer())
		take_command()
	begin_frame()


func begin_frame():
	if command.kind == "step":
		World.reseed()
	frame_began = Time.get_ticks_usec()


func take_command():
	var size = link.get_data(4)
	if size[0] != OK:
		OS.kill(OS.get_process_id())
	command = JSON.parse_string(link.get_utf8_string(size[1].decode_u32(0)))
	frames_left = int(command.get("frames", 0))
	for event in command.get("input", []):
		devices.send(event)
	if command.kind == "clear":
		restart.clear()
		devices.release_all()
		frames_left = 2
	elif command.kind == "start":
		started = start()
		frames_left = int(not root.is_node_ready())
	elif World.has_quit:
		frames_left = 0


func end_open():
	# A window with no display is 64 by 64, and takes no clicks until it has seen the mouse.
	root.size = Vector2i(job.size[0], job.size[1])
	root.notification(Node.NOTIFICATION_VP_MOUSE_ENTER)
	devices.moves_real_pointer = job.hasOwnDisplay
	if job.hasOwnDisplay:
		Input.warp_mouse(Vector2.ZERO)
	restart.remember()
	return {"userFolder": OS.get_user_data_dir()}


func end_clear():
	return {"isClean": restart.is_clean(command.files)}


func end_start():
	return started


func start() -> Dictionary:
	World.begin(int(command.seed))
	World.seen.clear()
	World.reached = []
	if not restart.renew_autoloads(int(command.seed)):
		return {"isClean": false}
	reading.begin(command.signals)
	World.reseed()
	var packed = load(command.scene)
	var scene = packed.instantiate() if packed is PackedScene else null
	World.reseed()
	if scene:
		restart.add_autoloads(scene)
	return {"isClean": true, "hasScene": scene != null, "unknownSignals": reading.unknown_among(command.undeclared)}


func end_step():
	var answer = {"frames": World.frames, "hasQuit": World.has_quit, "usec": frame_usec, "reached": World.reached}
	frame_usec = []
	World.reached = []
	answer["reading"] = reading.of_game(command.wants)
	if command.get("surveys"):
		answer["survey"] = reading.survey()
	return answer


func end_set():
	return {"refusal": reading.put(command.path, command.value), "reading": reading.of_game(command.wants)}


func end_tree():
	print("\n@gandi printed")
	return reading.tree_of(int(command.most))


func end_picture():
	# Some effects need the frame before them.
	RenderingServer.force_draw(false)
	RenderingServer.force_draw(false)
	var image := root.get_texture().get_image()
	image.convert(Image.FORMAT_RGB8)
	if root.use_hdr_2d:
		image.linear_to_srgb()
	image.convert(Image.FORMAT_RGBA8)
	FileAccess.open(command.file, FileAccess.WRITE).store_buffer(image.get_data())
	return {"width": image.get_width(), "height": image.get_height()}
