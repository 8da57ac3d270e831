import { readFileSync } from 'node:fs';
import { unzipSync } from 'fflate';
import { tempFolder } from './folders.ts';

/**
 * A working folder as release 0.1.0 left it. Never make it again: a new format gets an archive of its own.
 * `game/` and `game.sb3` had the same six edits, a run and a queued key. `packed.sb3` was packed from `game/`.
 * `repo/` has a studio task that has passed its gates, sealed with the key in `config/`.
 */
export const storedByFormat1 = () => tempFolder(unzipSync(readFileSync('test/stored/format-1.zip')));
