// Where a run was stopped from inside, and what led there.
import type { Stop } from '../../driver/result.ts';
import { uniquelyNamed } from '../../driver/state.ts';
import { contextOf } from '../../map/context.ts';
import { mapOf, type ProjectMap, type Use } from '../../map/uses.ts';
import { mentionsIn } from '../../pages/compile/bind/scan.ts';
import { argumentsOf, stringText } from '../../pages/compile/literals.ts';
import { placeOf, unlessUnprintable, type Place } from '../../playtest/place.ts';
import { codeOfTarget } from '../../playtest/source.ts';
import { findTarget } from '../../project/find.ts';
import type { RunResult } from '../../runner/index.ts';
import type { Snapshot } from '../../workspace/files/snapshot.ts';
import { clipped } from '../core/fit.ts';
import { lines, showValue, some } from '../core/text.ts';

const SHOWN = { stops: 2, guards: 6, values: 8, senders: 3, width: 160 };

/** What the variables and lists in some tests hold now. */
function valuesOf(names: Set<string>, snapshot: Snapshot, result: RunResult, owner: string): string[] {
  const states = uniquelyNamed(result.targets);
  const own = states.find(({ name }) => name === owner)!;
  const { data, globals } = codeOfTarget(snapshot, findTarget(snapshot.project, owner)).scope();
  return [...names].flatMap((identifier) => {
    const { name = identifier } = data.get(identifier) ?? globals.get(identifier) ?? {};
    const { variables, lists } =
      [own, states[0]!].find((it) => Object.hasOwn({ ...it.variables, ...it.lists }, name)) ?? {};
    if (!variables || !lists) return [];
    return `${identifier} = ${Object.hasOwn(variables, name) ? showValue(variables[name]) : `[${some(lists[name]!, 8, showValue)}]`}`;
  });
}

/** The lines that send the message which a script receives. */
function sendersOf({ things, syntax }: ProjectMap, { file, line }: Place): string[] {
  const placed = ({ node }: Use) => contextOf(syntax, node);
  const isScript = (use: Use) => use.verb === 'receives' && placed(use).file === file && placed(use).line === line;
  const sends = things.find(({ uses }) => uses.some(isScript))?.uses.filter(({ verb }) => verb !== 'receives');
  return (sends ?? []).map(placed).map(({ guards, ...it }) => {
    const guard = guards.at(-1);
    return `${it.file}:${it.line}${guard ? ` ${guard.word} ${clipped(guard.text, SHOWN.width / 2)}` : ''}`;
  });
}

/** Where it stands, and the tests that lead to it. */
function causeOf(snapshot: Snapshot, result: RunResult, { target, topBlockId, file, line }: Stop): string | undefined {
  const top = placeOf(snapshot, target, topBlockId);
  if (!top) return undefined;
  const map = mapOf(snapshot);
  const stops = map.things.find(({ kind, name }) => kind === 'block' && name === 'stop')?.uses ?? [];
  const context = stops
    .filter(({ node }) => stringText(argumentsOf(node, 'stop')![0]) === 'all')
    .map(({ node }) => contextOf(map.syntax, node))
    .find((it) => it.file === file && it.line === line);
  const guards = context?.guards.slice(-SHOWN.guards) ?? [];
  const names = new Set(guards.flatMap(({ test }) => [...mentionsIn(test)]));
  const [values, senders] = [valuesOf(names, snapshot, result, target), sendersOf(map, top)];
  const isInFunction = context && (top.file !== file || top.line !== context.scriptLine);
  return lines(
    `in ${isInFunction ? `${context.script}, called from ` : ''}the script at ${top.file}:${top.line}: ${top.source}`,
    guards.map((it) => `  ${it.line}: ${it.word} ${clipped(it.text, SHOWN.width)}`),
    values.length > 0 && `  Now ${some(values, SHOWN.values)}`,
    names.has('username') && `  username() is what the run's "username" gives, and is empty without it.`,
    senders.length > 0 && `  Its message is sent at ${some(senders, SHOWN.senders)}`,
  );
}

function stopText(snapshot: Snapshot, result: RunResult, stop: Stop): string {
  const { frame, times, target, file, line } = stop;
  const cause = unlessUnprintable(() => causeOf(snapshot, result, stop)) ?? `in a script of ${JSON.stringify(target)}`;
  return `stop("all") ran in frame ${frame}${times > 1 ? ` (${times} times in all)` : ''}, ${file ? `at ${file}:${line}, ` : ''}${cause}`;
}

export function stopsText(snapshot: Snapshot, result: RunResult): string {
  const stops = result.stops!;
  const later = stops.slice(SHOWN.stops).map(({ file, line, target }) => (file ? `${file}:${line}` : target));
  return lines(
    stops.slice(0, SHOWN.stops).map((stop) => stopText(snapshot, result, stop)),
    later.length > 0 && `It also ran at ${later.join(', ')}.`,
    '["inspect" with a name says which lines write a variable, send a message or call a function.]',
  );
}
