import type { Reader } from '../driver/conditions/reader.ts';
import type { InputEvent } from '../driver/recipe.ts';
import type { Picture } from '../stage/encode.ts';

/** Why a frame failed or did not end. */
export interface Fault {
  cause: string;
  /** The game stopped itself or reported an error, so it is no mere slow frame. */
  isHalt?: true;
  /** The script, in Scratch. */
  target?: string;
  topBlockId?: string;
  /** The line, in Godot. */
  file?: string;
  line?: number;
}

/** One run of a game on any engine, from its start. */
export interface Game {
  /** How many have been played. */
  readonly frames: number;
  /**
   * Plays frames for as long as `goesOn` says, which is asked before each and may give input and read.
   * It is a callback so that an engine in this thread plays with no promise between frames.
   * A frame that is under way at the time `until`, a reading of `wallClock`, may be given up.
   */
  step(goesOn: (frame: number) => boolean, until?: number): Promise<Fault | undefined>;
  /** It lands before the next frame. */
  input(event: InputEvent): void;
  /** Gives conditions and values their meaning, as the game stands between two frames. */
  read(): Reader;
  picture(): Picture | Promise<Picture>;
}

/** The same in every thread, and not the one that a run sees. */
export const wallClock = (): number => performance.timeOrigin + performance.now();
