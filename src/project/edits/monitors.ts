import { groupBy } from '../../base/group.ts';
import { spritesOf, stageOf, type Monitor, type Project, type ProjectJson, type Target } from '../model.ts';
import { dataFinder, type Data } from '../scripts/index.ts';
import { usageOf } from '../scripts/usage.ts';
import type { DataRef } from './references.ts';
import { withJson } from './update.ts';

const MARGIN = 5;
const ROW = 27;
const ROWS = 12;
/** Of a list that has never been resized. */
const LIST_HEIGHT = 200;

const OPCODES = { variable: 'data_variable', list: 'data_listcontents' };

/** A hidden monitor in the given row down the left of the stage. */
export function monitorFor(
  owner: Target,
  { kind, id, name }: Pick<Data, 'kind' | 'id' | 'name'>,
  row: number,
): Monitor {
  const shared = {
    id,
    spriteName: owner.isStage ? null : owner.name,
    width: 0,
    height: 0,
    x: MARGIN,
    y: MARGIN + ROW * (row % ROWS),
    visible: false,
  };
  return kind === 'list'
    ? { ...shared, mode: 'list', opcode: OPCODES.list, params: { LIST: name }, value: [] }
    : {
        ...shared,
        mode: 'default',
        opcode: OPCODES.variable,
        params: { VARIABLE: name },
        value: 0,
        sliderMin: 0,
        sliderMax: 100,
        isDiscrete: true,
      };
}

/** Whose value a monitor shows. Scratch leaves `spriteName` as it was when a sprite is renamed, so ids count too. */
export function ownerOf(project: Project, { id, spriteName }: Monitor): Target | undefined {
  const named = spritesOf(project).find(({ name }) => name === spriteName);
  const declares = (target?: Target) =>
    target && (Object.hasOwn(target.variables, id) || Object.hasOwn(target.lists, id));
  return [named, stageOf(project), ...spritesOf(project)].find(declares) ?? named;
}

/** Finds the monitors that show a variable or list. */
export function watchersIn(project: Project): (data: DataRef) => Monitor[] {
  const byId = groupBy(project.json.monitors, ({ id }) => id);
  return ({ kind, id, owner }) =>
    (byId.get(id) ?? []).filter((it) => it.opcode === OPCODES[kind] && ownerOf(project, it) === owner);
}

/** The ids of the variables and lists that a block shows. */
function shownByBlocks(targets: Target[]): Set<string | undefined> {
  const stage = targets.find(({ isStage }) => isStage)!;
  return new Set(
    targets.flatMap((target) => {
      const find = dataFinder(target, stage);
      return usageOf(target).shown.map(([kind, field]) => find(kind, field)?.id);
    }),
  );
}

/** Makes hidden monitors, each in the first row that no monitor covers, of those that show or that a block can show. */
export function monitorPlacer({ targets, monitors }: Pick<ProjectJson, 'targets' | 'monitors'>) {
  let free = Array.from({ length: ROWS }, (_, row) => row);
  let crowded = 0;
  const cover = ({ mode, height, y = 0 }: Monitor) => {
    const bottom = y + (mode === 'list' ? Number(height) || LIST_HEIGHT : ROW);
    free = free.filter((row) => MARGIN + ROW * (row + 1) <= y || MARGIN + ROW * row >= bottom);
  };
  const shown = shownByBlocks(targets);
  monitors.filter(({ id, visible, x = 0 }) => (visible || shown.has(id)) && x < 100).forEach(cover);
  return (owner: Target, data: Pick<Data, 'kind' | 'id' | 'name'>): Monitor => {
    const monitor = monitorFor(owner, data, free[0] ?? crowded++);
    cover(monitor);
    return monitor;
  };
}

export function showMonitor(project: Project, data: DataRef, visible: boolean): Project {
  const { monitors } = project.json;
  const at = monitors.indexOf(watchersIn(project)(data)[0]!);
  if (visible === !!monitors[at]?.visible) return project;
  const monitor = { ...(monitors[at] ?? monitorPlacer(project.json)(data.owner, data)), visible };
  return withJson(project, { monitors: at < 0 ? [...monitors, monitor] : monitors.with(at, monitor) });
}
