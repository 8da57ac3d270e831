import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { entriesIn } from '../files.ts';

/** Godot's own, its pipelines, and the graphics driver's. */
const CACHE = /shader_cache|^vulkan$/;

/** Deletes the files of a home of Godot's, but for compiled shaders, which take half a minute to make for a 3D game. */
export function keepOnlyShaders(folder: string): void {
  for (const entry of entriesIn(folder)) {
    const path = join(folder, entry.name);
    if (entry.isDirectory() && CACHE.test(entry.name)) continue;
    if (entry.isDirectory()) keepOnlyShaders(path);
    if (!entry.isDirectory() || entriesIn(path).length === 0) rmSync(path, { recursive: true, force: true });
  }
}
