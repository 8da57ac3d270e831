import { blockByOpcode } from '../blocks/index.ts';
import type { MonitorView } from '../stage/index.ts';
import type { TurboWarpRuntime, VmMonitor } from './turbowarp.ts';

const MODES: MonitorView['mode'][] = ['large', 'slider', 'list'];

function labelOf({ opcode, params, spriteName }: VmMonitor): string {
  const words = blockByOpcode(opcode)?.text.en.replace(/\[(\w+)]/g, (_, name: string) => params?.[name] ?? '');
  const label = params?.VARIABLE ?? params?.LIST ?? words?.toLowerCase() ?? opcode;
  return spriteName ? `${spriteName}: ${label}` : label;
}

/** A monitor's own value is from the start of the frame, or from the saved file, so data is read at its source. */
function valueOf(runtime: TurboWarpRuntime, { id, targetId, mode, value }: VmMonitor): MonitorView['value'] {
  const variable = (runtime.getTargetById(targetId ?? '') ?? runtime.getTargetForStage()).variables[id];
  const shown = variable && 'value' in variable ? variable.value : value;
  if (mode === 'list') return Array.isArray(shown) ? shown.map(String) : [];
  return String(typeof shown === 'number' ? Number(shown.toFixed(6)) : (shown ?? ''));
}

export function monitorViews(runtime: TurboWarpRuntime): MonitorView[] {
  return [...runtime.getMonitorState().values()]
    .filter((monitor) => monitor.visible)
    .map((monitor) => ({
      mode: MODES.find((mode) => mode === monitor.mode) ?? 'default',
      label: labelOf(monitor),
      value: valueOf(runtime, monitor),
      category: monitor.opcode.split('_')[0]!,
      x: monitor.x || 0,
      y: monitor.y || 0,
      width: monitor.width || undefined,
      height: monitor.height || undefined,
      min: monitor.sliderMin,
      max: monitor.sliderMax,
    }));
}
