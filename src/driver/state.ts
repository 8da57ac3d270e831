import { isMemoryMessage } from '../pages/compile/signals.ts';
import { STAGE_ALIAS } from '../project/model.ts';
import { THREAD_STATUS, type VmRuntime, type VmTarget } from './machine.ts';
import type { Bubble, Question, RunningScript, TargetState } from './result.ts';

/** Turns -0 into 0, as JSON does. */
const plainZero = (value: number) => (value === 0 ? 0 : value);

/** The `uniqueName` of a target in a VM. */
export const nameOf = (target: VmTarget): string =>
  target.isStage && target.runtime.getSpriteTargetByName(target.getName()) ? STAGE_ALIAS : target.getName();

/** A result's targets, each under its `uniqueName`. The stage comes first. */
export function uniquelyNamed(targets: TargetState[]): TargetState[] {
  const isShared = targets.some(({ name }, at) => at > 0 && name === targets[0]!.name);
  return isShared ? targets.with(0, { ...targets[0]!, name: STAGE_ALIAS }) : targets;
}

export function targetState(target: VmTarget): TargetState {
  const { x, y, direction, size } = target;
  const readings = { x: plainZero(x), y: plainZero(y), direction: plainZero(direction), size: plainZero(size) };
  const odd = Object.entries(readings).filter(([, value]) => !Number.isFinite(value));
  const data = Object.values(target.variables);
  return {
    name: target.getName(),
    clone: !target.isOriginal,
    ...readings,
    ...(odd.length > 0 && { notFinite: Object.fromEntries(odd.map(([name, value]) => [name, String(value)])) }),
    visible: target.visible,
    costume: target.getCostumes()[target.currentCostume]?.name,
    variables: Object.fromEntries(
      data.filter((item) => item.type === '').map(({ name, value }) => [name, String(value)]),
    ),
    lists: Object.fromEntries(
      data.filter((item) => item.type === 'list').map(({ name, value }) => [name, value.map(String)]),
    ),
  };
}

export function cloneCounts({ targets }: VmRuntime): Record<string, number> {
  const counts = new Map<string, number>();
  for (const target of targets) {
    if (!target.isOriginal) counts.set(target.getName(), (counts.get(target.getName()) ?? 0) + 1);
  }
  return Object.fromEntries(counts);
}

/** A hidden sprite shows no bubble. */
export function bubbles({ targets }: VmRuntime): Bubble[] {
  return targets.flatMap((target) => {
    const bubble = target.getCustomState('Scratch.looks');
    if (!bubble?.text || !target.visible) return [];
    return { target: nameOf(target), clone: !target.isOriginal, kind: bubble.type, text: bubble.text };
  });
}

export function pendingQuestion(runtime: VmRuntime): Question | undefined {
  const [first] = runtime.ext_scratch3_sensing._questionList;
  return first && { target: nameOf(first[2]), text: first[0] };
}

export function runningScripts({ threads }: VmRuntime): RunningScript[] {
  const scripts = new Map<string, RunningScript>();
  for (const { target, topBlock, status, isKilled, updateMonitor } of threads) {
    if (updateMonitor || isKilled || status === THREAD_STATUS.done) continue;
    if (isMemoryMessage(target.blocks.getBlock(topBlock)?.fields.BROADCAST_OPTION?.value)) continue;
    const key = JSON.stringify([nameOf(target), topBlock]);
    scripts.set(key, { target: nameOf(target), topBlockId: topBlock, count: (scripts.get(key)?.count ?? 0) + 1 });
  }
  return [...scripts.values()];
}
