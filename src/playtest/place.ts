import { GandiError } from '../base/errors.ts';
import { remembered, type Lazy } from '../base/lazy.ts';
import { findTarget } from '../project/find.ts';
import type { Target } from '../project/model.ts';
import type { Snapshot } from '../workspace/files/snapshot.ts';

export interface Place {
  file: string;
  line: number;
  /** The text of that line. */
  source: string;
}

const SOURCE_WIDTH = 100;

const linesIn = remembered((page: Lazy<Uint8Array>) => new TextDecoder().decode(page()).split('\n'));

/**
 * Where a block stands in the pages. `owner` is a target, or its name in a result.
 * A global custom block plays as a copy in its caller, and is found at home.
 */
export function placeOf(snapshot: Snapshot, owner: Target | string, blockId: string): Place | undefined {
  const target = typeof owner === 'string' ? findTarget(snapshot.project, owner) : owner;
  const home = () => snapshot.project.json.targets.find(({ blocks }) => Object.hasOwn(blocks, blockId));
  const place = snapshot.locate(target, blockId) ?? snapshot.locate(home() ?? target, blockId);
  return place && lineAt(snapshot, place);
}

/** For what only adds to a result. Blocks past a limit can be played, but have no pages. */
export function unlessUnprintable<Found>(find: () => Found): Found | undefined {
  try {
    return find();
  } catch (error) {
    if (error instanceof GandiError) return undefined;
    throw error;
  }
}

export const lineAt = ({ files }: Snapshot, { file, line }: Omit<Place, 'source'>): Place => ({
  file,
  line,
  source: linesIn(files.get(file)!)[line - 1]!.trim().slice(0, SOURCE_WIDTH),
});
