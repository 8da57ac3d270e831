// Plays a project on TurboWarp's VM, whose interpreter is Scratch's, and disturbs it as a plan says.
import { lazy } from '../../src/base/lazy.ts';
import type { VmThread } from '../../src/driver/machine.ts';
import type { ProjectJson } from '../../src/project/model.ts';
import { Luck } from '../../src/playtest/explore/luck.ts';
import { createVm } from '../../src/vm/bundle.ts';
import type { TurboWarp, TurboWarpRuntime } from '../../src/vm/turbowarp.ts';
import type { Report } from './node.ts';

export interface Restart {
  /** Frames after the start before it. It comes sooner if all scripts have ended. */
  after: number;
  /** `stop` is the stop sign and then the flag. `key` is the space key, which the page may answer with a broadcast. */
  by: 'flag' | 'stop' | 'key';
}

export interface Plan {
  editor: 'scratch' | 'turbowarp';
  /** Whether TurboWarp's compiler runs the blocks. Only the interpreter can be made to break. */
  isCompiled?: boolean;
  /** How often half a second is over, at the end of a loop or at a call in a run without screen refresh. */
  breaks?: { chance: number; seed: number };
  restarts?: Restart[];
  /** How many objects may be made before memory is first collected, so that small programs collect too. */
  firstBudget?: number;
  /** The most frames, turns of loops and calls, all together. */
  mostTurns?: number;
}

type Primitive = TurboWarpRuntime['_primitives'][string];
type Vm = TurboWarp & {
  runtime: {
    setCompilerOptions(options: { enabled: boolean; warpTimer: boolean }): void;
    startHats(opcode: string, fields: object): void;
  };
};

const SCRATCH_LIST_ITEMS = 200_000;
/** Compiled loops count no turns. */
const MOST_COMPILED_MS = 10_000;

function newVm() {
  const vm = createVm() as Vm;
  const { sequencer } = vm.runtime;
  return { vm, stepThread: sequencer.stepThread.bind(sequencer) };
}
const sharedVm = lazy(newVm);

/** A frame is one pass over the scripts, as it is in a game where something moves. */
function onePass() {
  let looks = 0;
  return { start: () => void (looks = 0), timeElapsed: () => (looks++ ? Infinity : 0) };
}

function checkLists({ targets }: TurboWarpRuntime): void {
  for (const variable of targets.flatMap(({ variables }) => Object.values(variables)))
    if (variable.type === 'list' && variable.value.length > SCRATCH_LIST_ITEMS)
      throw new Error(`the list "${variable.name}" has more items than Scratch allows`);
}

async function playOn({ vm, stepThread }: ReturnType<typeof newVm>, json: ProjectJson, plan: Plan): Promise<Report[]> {
  const { runtime } = vm;
  const { isCompiled = false, breaks, restarts = [], mostTurns = 5_000_000 } = plan;
  await vm.deserializeProject({ ...JSON.parse(JSON.stringify(json)), projectVersion: 3 });
  runtime.setCompilerOptions({ enabled: isCompiled, warpTimer: true });
  // The interpreter would search all blocks for each custom block.
  for (const { blocks } of runtime.targets) blocks.populateProcedureCache();
  runtime.currentStepTime = 1000 / 30;
  runtime.sequencer.timer = onePass();

  const out = Object.values(runtime.getTargetForStage().variables).find(({ name }) => name === 'out');
  if (out?.type !== 'list') throw new Error('the stage has no list "out"');
  for (const variable of runtime.targets.flatMap(({ variables }) => Object.values(variables)))
    if (variable.name === 'memory (budget)') variable.value = plan.firstBudget ?? variable.value;
  const luck = new Luck(breaks?.seed ?? 0);
  const deadline = performance.now() + MOST_COMPILED_MS;
  let turns = 0;
  let isTimeOver = false;
  const countTurn = () => {
    if (++turns > mostTurns || (isCompiled && performance.now() > deadline)) throw new Error('it does not end');
  };
  const warpTimer = {
    timeElapsed() {
      countTurn();
      if (breaks) isTimeOver ||= luck.chance(breaks.chance);
      return isTimeOver ? Infinity : 0;
    },
  };

  /** The latest run of each script, in the sprite and in each clone. */
  const runs = new Map<string, { thread: VmThread; report: Report }>();
  runtime.sequencer.stepThread = (thread) => {
    const script = `${thread.target.id} ${thread.topBlock}`;
    if (runs.get(script)?.thread !== thread) runs.set(script, { thread, report: [] });
    isTimeOver = false;
    stepThread(Object.assign(thread, { warpTimer }));
    runs.get(script)!.report.push(...out.value.splice(0));
  };

  function playFrames(frames: number): void {
    for (let frame = 0; frame < frames && runtime.threads.length; frame++) {
      countTurn();
      runtime._step();
    }
    checkLists(runtime);
  }

  vm.greenFlag();
  for (const { after, by } of restarts) {
    playFrames(after);
    if (by === 'key') {
      runtime.startHats('event_whenkeypressed', { KEY_OPTION: 'space' });
      continue;
    }
    if (by === 'stop') {
      vm.stopAll();
      runtime._step();
    }
    runs.clear();
    vm.greenFlag();
  }
  playFrames(Infinity);
  return [...runs.values()].map(({ report }) => report).filter(({ length }) => length);
}

/** What each script reported in its last run. One VM serves all calls, so wait for each before the next. */
export const reportsInVm = (json: ProjectJson, plan: Plan): Promise<Report[]> => playOn(sharedVm(), json, plan);

/** The same on the interpreter, with the number of stack blocks and reporters that it executed. */
export async function countBlocks(json: ProjectJson, plan: Plan): Promise<{ reports: Report[]; blocks: number }> {
  const own = newVm();
  const primitives = own.vm.runtime._primitives;
  let blocks = 0;
  for (const [opcode, primitive] of Object.entries(primitives)) {
    const counted: Primitive = (inputs, utility) => {
      blocks++;
      return primitive(inputs, utility);
    };
    primitives[opcode] = counted;
  }
  const reports = await playOn(own, json, { ...plan, isCompiled: false });
  return { reports, blocks };
}
