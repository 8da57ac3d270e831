import { readdirSync, readFileSync, type Dirent } from 'node:fs';
import { join } from 'node:path';

/** Nothing, where there is no folder that can be read. */
export function entriesIn(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true }).sort((one, other) => (one.name < other.name ? -1 : 1));
  } catch {
    return [];
  }
}

export const namesIn = (folder: string): string[] => entriesIn(folder).map(({ name }) => name);

/** Empty, where there is no file that can be read. */
export function textOf(...path: string[]): string {
  try {
    return new TextDecoder().decode(readFileSync(join(...path)));
  } catch {
    return '';
  }
}

export function jsonOf<Shape>(...path: string[]): Partial<Shape> | undefined {
  try {
    return (JSON.parse(textOf(...path)) as Partial<Shape> | null) ?? undefined;
  } catch {
    return undefined;
  }
}

/** Paths with `/`, the shallowest first. Hidden entries are passed over, and links to folders are not followed. */
export function* filesUnder(root: string, enters: (folder: string) => boolean = () => true): Generator<string> {
  const folders = [''];
  for (const folder of folders) {
    for (const entry of entriesIn(join(root, folder))) {
      const path = folder + entry.name;
      if (entry.name.startsWith('.')) continue;
      if (!entry.isDirectory()) yield path;
      else if (enters(path)) folders.push(`${path}/`);
    }
  }
}
