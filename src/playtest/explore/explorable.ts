// What a search needs of an engine, beyond playing: how a player might act, and what counts as getting somewhere.
import type { Game } from '../game.ts';
import type { Archive, Route } from './archive.ts';
import type { Hands } from './hands.ts';
import type { Findings } from './job.ts';
import type { Luck } from './luck.ts';

/** Each `yield` lets one frame pass. */
export type Frames = Generator<void, void>;

/** A `Style` is one way of playing, to which an attempt keeps. */
export interface Explorable<Style> {
  /** Starts the game afresh. */
  open(seed: number): Promise<Game>;
  /** The same, for an attempt that files its states in `archive`. */
  attempt(seed: number, archive: Archive<Style>, luck: Luck): Promise<Attempt<Style>>;
  newStyle(luck: Luck): Style;
  /** The same style, but it only waits. */
  idling(style: Style): Style;
}

export interface Attempt<Style> {
  game: Game;
  /** Has a place for each statement and branch, which is set once the game has reached it. */
  seen: Uint8Array;
  /** Plays for ever. `noteProgress` tells what is left of the way to a goal. */
  play(style: Style, hands: Hands, noteProgress: (goal: string, cost: number) => void): Frames;
  /** Files the game's state, and says whether anything in it is new. */
  look(route: Route<Style>, frames: number): boolean;
  /** Whether no script is running. */
  isIdle(): boolean;
  /** `seen` is what the whole search has reached, where this attempt has added to that. */
  end(findings: Findings, seen?: Uint8Array): void;
}
