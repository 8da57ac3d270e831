import { GandiError } from '../../base/errors.ts';
import { suggest } from '../../base/nearest.ts';
import type { Value } from '../../project/model.ts';
import type { VmRuntime } from '../machine.ts';

/** The names are the VM's own. */
interface Monitor {
  id: string;
  mode: string;
  spriteName: string | null;
  visible: boolean;
  sliderMin: number;
  sliderMax: number;
  isDiscrete: boolean;
}

export interface Slider {
  id: string;
  /** As the stage shows it: `speed`, or `Cat: speed` for a sprite's own variable. */
  label: string;
  variable: { name: string; value: Value };
  visible: boolean;
  min: number;
  max: number;
  isWhole: boolean;
}

export function slidersOf(runtime: VmRuntime): Slider[] {
  const monitors = (runtime as VmRuntime & { getMonitorState(): { values(): Iterable<Monitor> } }).getMonitorState();
  return [...monitors.values()].flatMap(({ id, mode, spriteName, visible, sliderMin, sliderMax, isDiscrete }) => {
    if (mode !== 'slider') return [];
    const owner = runtime.targets.find((target) =>
      spriteName ? target.isOriginal && !target.isStage && target.getName() === spriteName : target.isStage,
    );
    const variable = owner?.variables[id];
    if (variable?.type !== '') return [];
    const label = spriteName ? `${spriteName}: ${variable.name}` : variable.name;
    const [min, max] = [Number(sliderMin), Number(sliderMax)];
    return { id, label, variable, visible, min, max: Math.max(min, max), isWhole: isDiscrete && Number.isInteger(min) };
  });
}

function refuse(name: string, cause: string): never {
  throw new GandiError('E_INPUT', `The input cannot move the slider ${JSON.stringify(name)}: ${cause}`);
}

/** The variable's name alone will do where no other slider has it. */
function sliderNamed(sliders: Slider[], name: string): Slider {
  const alike = sliders.filter(({ variable }) => variable.name === name);
  const slider = sliders.find(({ label }) => label === name) ?? (alike.length === 1 ? alike[0] : undefined);
  if (slider) return slider;
  if (sliders.length === 0) refuse(name, 'the project has no sliders. To set a variable, use setup.');
  const labels = (alike.length > 0 ? alike : sliders).map(({ label }) => label);
  if (alike.length > 0) refuse(name, `several have that name. Write ${labels.map((it) => `"${it}"`).join(' or ')}.`);
  return refuse(name, `there is none of that name. ${suggest(name, labels)}`);
}

/** Gives false if the slider is hidden, and so out of a player's reach. */
export function moveSlider(runtime: VmRuntime, name: string, value: number): boolean {
  const { variable, visible, min, max, isWhole } = sliderNamed(slidersOf(runtime), name);
  if (value < min || value > max || (isWhole && !Number.isInteger(value)))
    refuse(name, `it cannot be at ${value}. Give a ${isWhole ? 'whole ' : ''}number from ${min} to ${max}.`);
  if (visible) variable.value = value;
  return visible;
}
