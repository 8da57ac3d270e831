// A Godot run for people and models.
import { GandiError } from '../../base/errors.ts';
import { suggest } from '../../base/nearest.ts';
import { valueText } from '../../driver/conditions/expression.ts';
import { errorLine, errorsText } from '../../playtest/conditions/verdict.ts';
import type { NodeState, Tree } from '../../playtest/godot/game.ts';
import type { GodotPlayed } from '../../playtest/godot/host.ts';
import { lines, plural, quote, rounded, some } from '../core/text.ts';

const BRIEF = { nodes: 40, variables: 8, printed: 10, warnings: 5 };

const valueOf = (value: unknown) =>
  typeof value === 'number'
    ? rounded(value)
    : typeof value === 'string' && !/^[([{]|^\d+ items$/.test(value)
      ? quote(value)
      : value;

function nodeLine(
  { name, type, depth, script, position, visible, text, clickAt, groups, variables = {} }: NodeState,
  most: number,
): string {
  const facts = [
    position?.some(Boolean) && `at (${position.map(valueOf).join(', ')})`,
    visible === false && 'hidden',
    text !== undefined && quote(text),
    clickAt && `click at (${clickAt.join(', ')})`,
    groups && `in ${groups.join(', ')}`,
  ].filter(Boolean);
  const values = some(Object.entries(variables), most, ([key, value]) => `${key} = ${valueOf(value)}`);
  const head = [`${'  '.repeat(depth)}${name} (${[type, script].filter(Boolean).join(', ')})`, facts.join(', ')];
  return head.join(' ').trimEnd() + (values && `: ${values}`);
}

/** A node and all that are under it. */
export function branchOf({ nodes }: Tree, target: string): NodeState[] {
  const at = nodes.findIndex(({ path }) => [target, `/root/${target}`].includes(path));
  if (at < 0) {
    const paths = nodes.map(({ path }) => path);
    throw new GandiError('E_NOT_FOUND', `There is no node ${JSON.stringify(target)}. ${suggest(target, paths)}`);
  }
  const end = nodes.findIndex(({ depth }, other) => other > at && depth <= nodes[at]!.depth);
  return nodes.slice(at, end < 0 ? undefined : end);
}

/** Where there are too many, it shows those with a script, a text or a group first, and of the rest the shallowest. */
export function treeText(tree: Tree, target?: string, most = BRIEF.nodes): string {
  const all = target === undefined ? tree.nodes : branchOf(tree, target);
  const rank = (it: NodeState) =>
    it.depth + (it.script || it.text || it.groups || it.clickAt ? 0 : 3) + (it.name.startsWith('@') ? 2 : 0);
  const shown = new Set<NodeState>();
  for (const node of all.toSorted((a, b) => rank(a) - rank(b))) {
    if (shown.size >= most) break;
    for (let at = all.indexOf(node), { depth } = node; at >= 0; at--)
      if (all[at]!.depth === depth) [depth] = [depth - 1, shown.add(all[at]!)];
  }
  const left = (target === undefined ? tree.total : all.length) - shown.size;
  return lines(
    target === undefined && `Scene ${tree.scene || '(none)'}${tree.paused ? ', paused by the game' : ''}:`,
    all
      .filter((it) => shown.has(it))
      .map((it) => nodeLine(it, target !== undefined && it === all[0] ? Infinity : BRIEF.variables)),
    left > 0 && `… ${plural(left, 'more node')}. A target gives one node and those under it.`,
  );
}

export function frameTimesOf(frameMs: number[]) {
  const most = frameMs.reduce((a, b) => Math.max(a, b), 0);
  const mean = frameMs.reduce((a, b) => a + b, 0) / (frameMs.length || 1);
  return { meanMs: rounded(mean), mostMs: rounded(most), slowestFrame: frameMs.indexOf(most) + 1 };
}

export function frameTimesText(frameMs: number[]): string {
  const { meanMs, mostMs, slowestFrame } = frameTimesOf(frameMs);
  return `Without drawing, a frame took ${meanMs} ms here, and at most ${mostMs} ms, in frame ${slowestFrame}.`;
}

export function reportText(
  { result, tree, printed, warnings }: GodotPlayed,
  notes = result.notes,
  target?: string,
): string {
  const { errors, watched } = result;
  return lines(
    errors.length > 0 && errorsText(errors),
    warnings.slice(0, BRIEF.warnings).map((warning) => `Warning: ${errorLine(warning)}`),
    notes.map(({ message }) => `Note: ${message}`),
    printed.length > 0 &&
      `Printed: ${printed.length > BRIEF.printed ? '…, ' : ''}${printed
        .slice(-BRIEF.printed)
        .map((line) => quote(line))
        .join(', ')}`,
    watched?.map((part) => `${part.text} = ${valueText(part)}`),
    (!watched || target !== undefined) && treeText(tree, target),
  );
}

export function reportData({ result, tree, printed, warnings, frameMs, hasQuit }: GodotPlayed) {
  const { frames, totalFrames, frameRate, stageSize, errors, watched, staged, until, notes } = result;
  const facts = { frames, totalFrames, frameRate, viewportSize: stageSize, hasQuit, errors, warnings, notes, printed };
  return { engine: 'godot', ...facts, watched, staged, until, ...tree, frameTimes: frameTimesOf(frameMs) };
}
