import { groupBy } from '../../base/group.ts';
import { spritesOf, stageOf, type Monitor, type Project, type Target } from '../model.ts';
import type { Data } from '../scripts/index.ts';
import type { DataRef } from './references.ts';
import { withJson } from './update.ts';

const MARGIN = 5;
const ROW = 27;
const ROWS = 12;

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

function freeRow(monitors: Monitor[]): number {
  const shown = monitors.filter(({ visible, x = 0 }) => visible && x < 100);
  let row = 0;
  while (row < ROWS && shown.some(({ y = 0 }) => Math.abs(y - MARGIN - ROW * row) < ROW)) row++;
  return row;
}

export function showMonitor(project: Project, data: DataRef, visible: boolean): Project {
  const { monitors } = project.json;
  const at = monitors.indexOf(watchersIn(project)(data)[0]!);
  if (visible === !!monitors[at]?.visible) return project;
  const monitor = { ...(monitors[at] ?? monitorFor(data.owner, data, freeRow(monitors))), visible };
  return withJson(project, { monitors: at < 0 ? [...monitors, monitor] : monitors.with(at, monitor) });
}
