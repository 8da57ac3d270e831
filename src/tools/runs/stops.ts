// Where a run was stopped from inside, and what led there.
import type { Stop } from '../../driver/result.ts';
import { uniquelyNamed } from '../../driver/state.ts';
import { contextOf } from '../../map/context.ts';
import { syntaxOf } from '../../map/syntax.ts';
import { mentionsIn } from '../../pages/compile/bind/scan.ts';
import { argumentsOf, stringText } from '../../pages/compile/literals.ts';
import { placeOf } from '../../playtest/place.ts';
import { codeOfTarget } from '../../playtest/source.ts';
import { findTarget } from '../../project/find.ts';
import type { RunResult } from '../../runner/index.ts';
import type { Snapshot } from '../../workspace/files/snapshot.ts';
import { clipped } from '../core/fit.ts';
import { lines, showValue, some } from '../core/text.ts';

const SHOWN = { stops: 2, guards: 6, values: 8, width: 160 };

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

function stopText(snapshot: Snapshot, result: RunResult, { frame, times, target, topBlockId, file, line }: Stop) {
  const top = placeOf(snapshot, target, topBlockId);
  const head = `stop("all") ran in frame ${frame}${times > 1 ? ` (${times} times in all)` : ''}`;
  const script = `the script at ${top ? `${top.file}:${top.line}: ${top.source}` : JSON.stringify(target)}`;
  if (file === undefined) return `${head}, in ${script}`;
  const syntax = syntaxOf(snapshot);
  const stops = syntax.nodes.filter((node) => stringText(argumentsOf(node, 'stop')?.[0]) === 'all');
  const context = stops.map((node) => contextOf(syntax, node)).find((it) => it.file === file && it.line === line);
  const guards = context?.guards.slice(-SHOWN.guards) ?? [];
  const values = valuesOf(new Set(guards.flatMap(({ test }) => [...mentionsIn(test)])), snapshot, result, target);
  const isInFunction = context && (top?.file !== file || top.line !== context.scriptLine);
  return lines(
    `${head}, at ${file}:${line}, in ${isInFunction ? `${context.script}, called from ` : ''}${script}`,
    guards.map((it) => `  ${it.line}: ${it.word} ${clipped(it.text, SHOWN.width)}`),
    values.length > 0 && `  Now ${some(values, SHOWN.values)}`,
  );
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
