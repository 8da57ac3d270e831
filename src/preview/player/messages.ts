// What the page and the frame that holds the game say to each other.
import type { Editor } from '../../blocks/index.ts';
import type { RunResult } from '../../driver/result.ts';
import type { Play } from '../../server/preview/recording.ts';

export interface Game {
  revision: string;
  json: string;
  /** Whose rules it plays by. */
  as: Editor;
  /** Its editor, and TurboWarp's from the stage's comment. A player keeps those of its first game. */
  settings: string;
  /** It has third-party extensions, and so plays in the sealed browser. */
  isRemote: boolean;
  /** By name, with the content in base64. */
  files: Map<string, { hash: string; content: string }>;
}

export interface Recording {
  play: Play;
  /** How it ended before the person's eyes. */
  seen: RunResult;
}

export interface Failed {
  message: string;
}

export type ToPlayer = { load: Game } | 'go' | 'stop';

export type FromPlayer =
  'waiting' | { size: [width: number, height: number] } | { failed: Failed } | { recorded: Recording };
