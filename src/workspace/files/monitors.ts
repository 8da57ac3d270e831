// Outside an editor, "show variable" does nothing unless the project holds a monitor for that variable.
import type { Diagnostic } from '../../base/diagnostic.ts';
import { suggest } from '../../base/nearest.ts';
import { freshDataId } from '../../pages/compile/data.ts';
import { monitorFor, monitorPlacer } from '../../project/edits/monitors.ts';
import type { Monitor, ProjectJson, Target } from '../../project/model.ts';
import { dataFinder, dataOf, type Data } from '../../project/scripts/index.ts';
import { usageOf } from '../../project/scripts/usage.ts';
import { fileError } from './json.ts';
import { MANIFEST } from './paths.ts';

type Owned = { data: Data; target: Target };

/** The variables and lists that a block shows and no monitor watches. */
export function unwatched({ targets, monitors }: Pick<ProjectJson, 'targets' | 'monitors'>): Owned[] {
  const stage = targets.find(({ isStage }) => isStage)!;
  const watched = new Set(monitors.map(({ id }) => id));
  return targets.flatMap((target) => {
    const { shown } = usageOf(target);
    const find = shown.length ? dataFinder(target, stage) : undefined;
    return shown.flatMap(([kind, field]) => {
      const data = find!(kind, field);
      if (!data || watched.has(data.id)) return [];
      watched.add(data.id);
      return { data, target: data.global ? stage : target };
    });
  });
}

function namedBy(monitor: Monitor, targets: Target[]) {
  const kind = monitor.opcode === 'data_listcontents' ? 'list' : 'variable';
  const name = monitor.params?.[kind.toUpperCase()];
  const target = targets.find((it) =>
    monitor.spriteName ? !it.isStage && it.name === monitor.spriteName : it.isStage,
  );
  const known = target ? dataOf(target).filter((it) => it.kind === kind) : [];
  return { kind, name, target, known, data: known.find((it) => it.name === name) };
}

/** Without its entry in variables.json, a variable gets a fresh id, which its monitor follows. */
export function rebound(monitor: Monitor, targets: Target[]): Monitor {
  const isBound = ({ variables, lists }: Target) =>
    Object.hasOwn(variables, monitor.id) || Object.hasOwn(lists, monitor.id);
  if (monitor.id === undefined || !monitor.opcode?.startsWith('data_') || targets.some(isBound)) return monitor;
  const { target, data } = namedBy(monitor, targets);
  return data && data.id === freshDataId(target!, data.kind, data.name, data.twin)
    ? { ...monitor, id: data.id }
    : monitor;
}

/** A monitor that was written by hand needs only its opcode and the name of its variable or list. */
function completed(monitor: Monitor, at: number, targets: Target[], findings: Diagnostic[]): Monitor[] {
  if (monitor.id !== undefined) return [monitor];
  const { kind, name, target, known, data } = namedBy(monitor, targets);
  if (data) return [{ ...monitorFor(target!, data, at), visible: true, ...monitor }];
  const problem =
    name === undefined
      ? 'has no "id". Give it one.'
      : `names no ${kind} of ${monitor.spriteName ?? 'the stage'}. ${suggest(
          String(name),
          known.map((it) => it.name),
        )}`;
  findings.push(fileError(MANIFEST, 'unknown-variable', `monitors[${at}] ${problem}`));
  return [];
}

/** The listed monitors, less those of data that is `gone`, and a hidden one for anything that a block shows. */
export function monitorsFor(
  targets: Target[],
  listed: Monitor[],
  skipped: string[],
  gone: ReadonlySet<string>,
  findings: Diagnostic[],
): Monitor[] {
  const monitors = listed
    .filter(({ id }) => !gone.has(id))
    .flatMap((monitor, at) => completed(monitor, at, targets, findings));
  const wanted = unwatched({ targets, monitors }).filter(({ data }) => !skipped.includes(data.id));
  if (wanted.length === 0) return monitors;
  const place = monitorPlacer({ targets, monitors });
  return [...monitors, ...wanted.map(({ target, data }) => place(target, data))];
}

/** Renaming a variable in the pages alone makes another one, which nothing shows. */
export const lostMonitors = (listed: Monitor[], gone: ReadonlySet<string>): Diagnostic[] =>
  listed
    .filter(({ id, visible }) => visible && gone.has(id))
    .map(({ params }) => ({
      severity: 'warning',
      rule: 'lost-monitor',
      message: `No page declares ${JSON.stringify(params?.VARIABLE ?? params?.LIST)} now, so the stage no longer shows it. Remove its entry from "monitors" here, or declare it again and use "variable rename".`,
      file: MANIFEST,
    }));
