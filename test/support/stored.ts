import { readFileSync } from 'node:fs';
import { unzipSync } from 'fflate';
import { tempFolder } from './folders.ts';

/**
 * A working folder as release 0.1.0 left it. Never make it again: a new format gets an archive of its own.
 * `game/` and `game.sb3` had the same six edits, a run and a queued key. `packed.sb3` was packed from `game/`.
 * `repo/` has a studio task that has passed its gates, sealed with the key in `config/`.
 */
export const storedByFormat1 = () => tempFolder(unzipSync(readFileSync('test/stored/format-1.zip')));

/**
 * Pages of format 1 that mean something else as JavaScript. `game/` and `game.sb3` began as `first.sb3`. Turns 1 and 2
 * made Cat say `word + 1` and then `word + 2`, and turn 3 gave Dog `n = true`. `packed.sb3` was packed from `game/`.
 */
export const rewrittenFromFormat1 = () => tempFolder(unzipSync(readFileSync('test/stored/format-1-rewritten.zip')));
