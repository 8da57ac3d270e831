# What the game's scripts call in place of the clock, the system's random seeds and the desktop. See rewrite.ts.
extends RefCounted

# 2024-01-01, in UTC.
const FIRST_SECOND = 1704067200
# Each look at the clock moves it on, so that a loop which waits for it ends.
const USEC_FOR_A_LOOK = 10

static var frames := 0
static var frame_rate := 60
static var looks := 0
static var has_quit := false
static var seen := {}
# The statements that were first reached since the last report.
static var reached := []


static func begin() -> void:
	frames = 0
	looks = 0
	has_quit = false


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
