import { GandiError } from '../../base/errors.ts';
import { cellsOf } from '../../driver/stored/read.ts';
import { OBJECT } from '../../pages/kinds.ts';
import { uniqueName } from '../../project/model.ts';
import type { Subject } from '../../vm/trace/changes.ts';
import type { TraceOptions } from '../../vm/trace/tracer.ts';
import type { Snapshot } from '../../workspace/files/snapshot.ts';
import { parseValue, type Expression } from '../conditions/index.ts';
import { statementsIn } from '../coverage/measure.ts';
import { scriptsIn } from '../scripts.ts';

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

const PATH: Expression['op'][] = ['field', 'index', 'get', 'length', 'chain', 'keys'];

/** A name of the source or a fixed part of one, to be read for whichever target is `each`. */
function storedSubjectOf(whole: Expression): Subject | undefined {
  const path = [whole];
  while (PATH.includes(path[0]!.op) && path[0]!.args.slice(1).every(({ op }) => op === 'literal'))
    path.unshift(path[0]!.args[0]!);
  const [read, ...parts] = path as [Expression, ...Expression[]];
  const {
    stored,
    args: [data],
  } = read;
  const [owner, ...rest] = data?.args ?? [];
  const isDeclared = stored?.declared !== undefined && !parts.length && !(stored.type.kinds & OBJECT);
  if (read.op !== 'read' || (stored ? isDeclared : !parts.length) || !/^(stage|sprite)$/.test(owner!.op))
    return undefined;
  const ofEach = { ...read, args: [{ ...data!, args: [{ op: 'each', args: [], value: 0 } as Expression, ...rest] }] };
  return {
    sprite: owner!.args[0]?.value as string | undefined,
    expression: parts.reduce((inner, part) => ({ ...part, args: part.args.with(0, inner) }), ofEach),
    names: stored ? cellsOf(stored).map(({ name }) => name) : [String(rest[1]!.value)],
  };
}

function subjectOf(text: string, snapshot: Snapshot): Subject {
  let read = parseValue(text, snapshot);
  const list = read.op === 'listText' ? read.args[0]! : undefined;
  const isScratchList = list && (!list.stored || !list.stored.cell);
  const stored = isScratchList ? undefined : storedSubjectOf(list ?? read);
  if (stored) return stored;
  while (read.op === 'listText' || read.op === 'read') read = read.args[0]!;
  const [owner, ...rest] = read.args;
  const op = read.op === 'data' ? read.op : PROPERTIES.find((property) => property === read.op);
  if (!op || (owner!.op !== 'stage' && owner!.op !== 'sprite')) {
    throw new GandiError(
      'E_USAGE',
      `"changes" takes a variable, a list, a fixed part of one or a sprite's property, such as score, enemies[0].hp or Player.x, which covers its clones too. To follow \`${text}\`, give it as "watch".`,
    );
  }
  return { sprite: owner!.args[0]?.value as string | undefined, op, args: rest.map(({ value }) => value!) };
}

/** Beyond the core, the first block of a line stands in for all that the line became. A helper's blocks have none. */
export function standInsOf(snapshot: Snapshot): TraceOptions['standIns'] {
  const { targets } = snapshot.project.json;
  return targets.flatMap((target) => {
    const [firsts, standIns] = [new Map<string, string>(), [] as [string, string | null][]];
    for (const { script, role } of scriptsIn(snapshot, target).filter(({ role }) => role !== 'plain')) {
      for (const { id } of statementsIn(script.blocks.slice(1))) {
        const line = role === 'helper' ? undefined : JSON.stringify(snapshot.locate(target, id!));
        if (line && !firsts.has(line)) firsts.set(line, id!);
        standIns.push([id!, line ? firsts.get(line)! : null]);
      }
    }
    return standIns.length ? [[uniqueName(target, targets), standIns] as const] : [];
  });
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
    standIns: profile || changes.length ? standInsOf(snapshot) : [],
  };
}
