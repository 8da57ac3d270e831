// What the page and the frame that holds the game say to each other.
import type { RunResult } from '../../driver/result.ts';
import type { Play } from '../../server/preview/recording.ts';

export interface Game {
  json: string;
  /** In base64, by name. */
  files: Map<string, string>;
}

export interface Recording {
  play: Play;
  /** How it ended before the person's eyes. */
  seen: RunResult;
}

export interface Failed {
  message: string;
  /** The third-party extensions for which the game was refused. */
  extensions?: string[];
}

export type ToPlayer = { load: Game } | 'go' | 'stop';

export type FromPlayer =
  'waiting' | { size: [width: number, height: number] } | { failed: Failed } | { recorded: Recording };
