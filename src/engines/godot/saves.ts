import { rmdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { isInside } from '../../workspace/confine.ts';
import { entriesIn } from '../files.ts';

/** Shaders take half a minute to compile for a 3D game. */
const CACHE = /^(shader_cache|vulkan|mesa_shader_cache.*|fontconfig)$/;

/** Removes what a game has saved, and keeps the caches. `kept` is a folder that has to stay, though empty. */
export function emptyFolder(folder: string, kept = folder): void {
  for (const entry of entriesIn(folder)) {
    const path = join(folder, entry.name);
    if (CACHE.test(entry.name)) continue;
    if (!entry.isDirectory()) rmSync(path, { force: true });
    else {
      emptyFolder(path, kept);
      if (!isInside(path, kept) && entriesIn(path).length === 0) rmdirSync(path);
    }
  }
}
