import type { Monitor } from '../../project/model.ts';
import type { Change } from '../change.ts';
import { monitorKey, release } from './project.ts';
import type { LiveBlock, LiveTarget, Runtime } from './vm.ts';

const LOOK = ['mode', 'x', 'y', 'width', 'height', 'visible', 'sliderMin', 'sliderMax', 'isDiscrete', 'params'];

function update(runtime: Runtime, id: string, look: { visible?: boolean }): void {
  const entries = Object.entries(look).filter(([key, value]) => LOOK.includes(key) && value != null);
  const record = runtime.getMonitorState().get(id)!;
  runtime.requestUpdateMonitor(
    record.set
      ? entries.reduce((merged, [key, value]) => merged.set!(key, value), record)
      : { id, ...Object.fromEntries(entries) },
  );
  const block = runtime.monitorBlocks._blocks[id];
  if (block && look.visible !== undefined) block.isMonitored = look.visible;
  if (look.visible !== undefined) release(runtime.getTargetForStage()!, [monitorKey(id)]);
}

function remove(runtime: Runtime, id: string): void {
  runtime.requestRemoveMonitor(id);
  runtime.monitorBlocks.deleteBlock(id);
}

function add(runtime: Runtime, monitor: Monitor, owner: LiveTarget | undefined): void {
  const { opcode, params = {} } = monitor;
  const isData = opcode === 'data_variable' || opcode === 'data_listcontents';
  const data = isData && { id: monitor.id, variableType: opcode === 'data_variable' ? '' : 'list' };
  const fields = Object.fromEntries(Object.entries(params).map(([name, value]) => [name, { name, value, ...data }]));
  const info = runtime.monitorBlockInfo[opcode];
  const id = !isData && owner && info?.isSpriteSpecific ? info.getId(owner.id, fields) : monitor.id;
  const block: LiveBlock = {
    ...{ id, opcode, next: null, parent: null, inputs: {}, topLevel: true, shadow: false, x: 0, y: 0 },
    ...{ fields: isData ? fields : {}, targetId: owner?.id, isMonitored: false },
  };
  remove(runtime, id);
  runtime.monitorBlocks.createBlock(block);
  // Only ticking its box makes the editor's own kind of record. With fields, that would also make up another id.
  runtime.monitorBlocks.changeBlock({ id, element: 'checkbox', value: true }, runtime);
  block.fields = fields;
  update(runtime, id, { ...monitor, visible: monitor.visible ?? true });
}

export function editMonitors(runtime: Runtime, change: Change, targets: LiveTarget[]): void {
  for (const id of change.removedMonitors) remove(runtime, id);
  for (const monitor of change.addedMonitors) {
    const owner = targets.find(({ isStage, sprite }) => !isStage && sprite.name === monitor.spriteName);
    add(runtime, monitor, owner);
  }
  for (const monitor of change.changedMonitors) {
    if (runtime.getMonitorState().get(monitor.id)) update(runtime, monitor.id, monitor);
  }
  runtime.monitorBlocks.resetCache();
}
