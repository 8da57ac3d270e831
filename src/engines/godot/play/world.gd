# What the game's scripts call in place of the clock, the system's random seeds and the desktop. See rewrite.ts.
extends RefCounted

# 2024-01-01, in UTC.
const FIRST_SECOND = 1704067200
# Each look at the clock moves it on, so that a loop which waits for it ends.
const USEC_FOR_A_LOOK = 10

static var frames := 0
static var frame_rate := 60
static var looks := 0
static var game_seed := 0
static var reseeds := 0
# The game has called seed(), so it may count on the numbers that follow.
static var has_own_seed := false
static var has_quit := false
static var seen := {}
# The statements that were first reached since the last report.
static var reached := []


static func begin(first_seed: int) -> void:
	game_seed = first_seed
	reseeds = 0
	has_own_seed = false
	frames = 0
	looks = 0
	has_quit = false


# A renderer takes from the game's random numbers, as when particles are made, and a Godot with no display does not.
# So the numbers start anew after anything that may have done that.
static func reseed() -> void:
	reseeds += 1
	if not has_own_seed:
		seed(hash([game_seed, reseeds]))


static func made(node: Node) -> Node:
	reseed()
	return node


static func seed_with(own_seed: int) -> void:
	has_own_seed = true
	seed(own_seed)


static func reach(statement: int) -> void:
	if not seen.has(statement):
		seen[statement] = true
		reached.append(statement)


static func frame_count() -> int:
	return frames


static func ticks_usec() -> int:
	looks += 1
	return frames * 1000000 / frame_rate + looks * USEC_FOR_A_LOOK


static func ticks_msec() -> int:
	return ticks_usec() / 1000


static func unix_time() -> float:
	return FIRST_SECOND + ticks_usec() / 1000000.0


static func generator() -> RandomNumberGenerator:
	var made := RandomNumberGenerator.new()
	made.seed = randi()
	return made


static func quit(_exit_code := 0) -> void:
	has_quit = true


static func skip(_first = null, _second = null) -> void:
	pass


static func pretend(_first = null, _second = null) -> Error:
	return OK
