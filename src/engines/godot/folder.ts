import { existsSync } from 'node:fs';
import { join } from 'node:path';

export const isGodotFolder = (folder: string): boolean =>
  existsSync(join(folder, 'project.godot')) && !existsSync(join(folder, 'gandi.json'));
