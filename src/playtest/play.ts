import { GandiError } from '../base/errors.ts';
import type { Host, Played, PlayOptions, Recipe } from '../runner/index.ts';
import type { Snapshot } from '../workspace/files/snapshot.ts';
import { placeOf, unlessUnprintable, type Place } from './place.ts';
import { inSourceTerms } from './source.ts';

/** The line of a failure inside a script, or else the script's first. */
export function placeOfFailure(snapshot: Snapshot, details: Record<string, unknown> = {}): Place | undefined {
  const { target, blockId, topBlockId } = details;
  const at = (id: unknown) => (typeof id === 'string' ? placeOf(snapshot, target as string, id) : undefined);
  return typeof target === 'string' ? (at(blockId) ?? at(topBlockId)) : undefined;
}

/** A helper that stops the game has no line. A replay that follows each block finds the line that called it. */
async function withCaller(host: Host, snapshot: Snapshot, recipe: Recipe, options: PlayOptions, error: GandiError) {
  const { halt, target, blockId } = error.details ?? {};
  if (!halt || placeOfFailure(snapshot, { target, blockId })) return error;
  const { standInsOf } = await import('./trace/request.ts');
  const trace = {
    values: [],
    subjects: [],
    profile: true,
    from: Number.MAX_SAFE_INTEGER,
    standIns: standInsOf(snapshot),
  };
  const again: unknown = await host.play(snapshot.project, recipe, { signal: options.signal, trace }).catch((it) => it);
  return again instanceof GandiError && again.details?.halt ? again : error;
}

/** A failure inside a script, with its page and line. */
export async function explained(error: unknown, host: Host, snapshot: Snapshot, recipe: Recipe, options: PlayOptions) {
  if (!(error instanceof GandiError)) return error;
  const { code, message, details } = await withCaller(host, snapshot, recipe, options, error);
  const place = placeOfFailure(snapshot, details);
  if (!place) return error;
  return new GandiError(code, `${message}\n${place.file}:${place.line}: ${place.source}`, { ...details, ...place });
}

/** Plays a recipe, and tells of it in the source's terms. `whole` names an array of which every item is wanted. */
export async function playSource(
  host: Host,
  snapshot: Snapshot,
  recipe: Recipe,
  { whole, ...options }: PlayOptions & { whole?: string } = {},
): Promise<Played> {
  const played = await host.play(snapshot.project, recipe, options).catch(async (error: unknown) => {
    throw await explained(error, host, snapshot, recipe, options);
  });
  const stops = played.result.stops?.map((stop) => {
    const place = unlessUnprintable(() => stop.blockId && placeOf(snapshot, stop.target, stop.blockId));
    return place ? { ...stop, file: place.file, line: place.line } : stop;
  });
  return { ...played, result: { ...inSourceTerms(snapshot, played.result, whole), ...(stops && { stops }) } };
}
