import { GandiError } from '../../base/errors.ts';
import type { Subject } from '../../vm/trace/changes.ts';
import type { TraceOptions } from '../../vm/trace/tracer.ts';
import type { Snapshot } from '../../workspace/files/snapshot.ts';
import { parseValue } from '../conditions/index.ts';

export interface TraceRequest {
  /** Expressions whose values to follow, such as `Player.y`. */
  watch?: string[];
  /** Variables, lists and properties whose every change is to be put down to a line. */
  changes?: string[];
  /** Counts the blocks that each script runs. */
  profile?: boolean;
  /** Nothing before this frame is noted. */
  from?: number;
}

/** Those that only a target's own blocks change, or for the stage any block. */
const PROPERTIES = [
  'x',
  'y',
  'direction',
  'size',
  'visible',
  'costume',
  'costumeNumber',
  'volume',
  'effect',
  'rotationStyle',
] as const;

function subjectOf(text: string, snapshot: Snapshot): Subject {
  let read = parseValue(text, snapshot);
  while (read.op === 'listText' || read.op === 'read') read = read.args[0]!;
  const [owner, ...rest] = read.args;
  const op = read.op === 'data' ? read.op : PROPERTIES.find((property) => property === read.op);
  if (!op || (owner!.op !== 'stage' && owner!.op !== 'sprite')) {
    throw new GandiError(
      'E_USAGE',
      `"changes" takes a variable, a list or a sprite's property, such as score or Player.x, which covers its clones too. To follow \`${text}\`, give it as "watch".`,
    );
  }
  return { sprite: owner!.args[0]?.value as string | undefined, op, args: rest.map(({ value }) => value!) };
}

export function traceOptions(
  snapshot: Snapshot,
  { watch = [], changes = [], profile = false, from = 0 }: TraceRequest,
): TraceOptions {
  if (!watch.length && !changes.length && !profile)
    throw new GandiError(
      'E_USAGE',
      'Say what to trace: values to "watch", the "changes" of a variable, or a "profile".',
    );
  return {
    values: watch.map((text) => parseValue(text, snapshot)),
    subjects: changes.map((text) => subjectOf(text, snapshot)),
    profile,
    from,
  };
}
