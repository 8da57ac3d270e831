import type { Snapshot } from '../workspace/files/snapshot.ts';

export interface Place {
  file: string;
  line: number;
  /** The text of that line. */
  source: string;
}

const SOURCE_WIDTH = 100;

const pageLines = new WeakMap<object, string[]>();

/** Where a block stands in the pages. A global custom block plays as a copy in its caller, and is found at home. */
export function placeOf(snapshot: Snapshot, target: string, blockId: string): Place | undefined {
  const home = () => snapshot.project.json.targets.find(({ blocks }) => Object.hasOwn(blocks, blockId))?.name;
  const place = snapshot.locate(target, blockId) ?? snapshot.locate(home() ?? target, blockId);
  if (!place) return undefined;
  const page = snapshot.files.get(place.file)!;
  if (!pageLines.has(page)) pageLines.set(page, new TextDecoder().decode(page()).split('\n'));
  return { ...place, source: pageLines.get(page)![place.line - 1]!.trim().slice(0, SOURCE_WIDTH) };
}
