// While nothing asks for a redraw, the VM passes over its scripts until the frame's budget is spent. Input and time
// stand still within a frame, so once a whole pass leaves everything as it was, all the rest would too.
// What a script does is either seen by `fingerprint`, or sets `runtime.busy`.
import type { World } from '../driver/world.ts';
import type { Stage } from '../stage/index.ts';
import type { IrNode, JsGenerator } from './compiler.ts';
import { compilerOf, rewrite } from './hook.ts';
import type { TurboWarp, TurboWarpRuntime } from './turbowarp.ts';

const BUSY = 'runtime.busy = true';

/** Blocks whose effects show in the fingerprint, or that no script can read and that doing twice leaves as doing once. */
const QUIET_BLOCKS = `NOP CONTROL_IF_ELSE CONTROL_STOP_SCRIPT PROCEDURE_RETURN COMPATIBILITY_LAYER SENSING_TIMER_RESET
  MOTION_X_SET MOTION_Y_SET MOTION_XY_SET MOTION_X_CHANGE MOTION_Y_CHANGE MOTION_STEP MOTION_DIRECTION_SET
  LOOKS_HIDE LOOKS_COSTUME_SET LOOKS_SIZE_SET LOOKS_EFFECT_SET LOOKS_EFFECT_CLEAR LOOKS_LAYER_FRONT LOOKS_LAYER_BACK
  VAR_SHOW VAR_HIDE LIST_SHOW LIST_HIDE`.split(/\s+/);
const LOOPS = ['CONTROL_WHILE', 'CONTROL_REPEAT', 'CONTROL_FOR'];
/** The same, among blocks that the compiler leaves to the VM's own functions. */
const QUIET_PRIMITIVES = new Set(['motion_goto', 'motion_pointtowards', 'sound_volume']);

const callMayPause = ({ ir }: JsGenerator, { inputs, yields }: IrNode) =>
  yields || ir.procedures[inputs.variant as string]!.yields;

/**
 * Makes compiled scripts tell when they do something. Moving on counts too: each block that a script can pause in is
 * marked on the way in and on the way out, so a script that sets no mark ends its pass where it began it.
 */
export function markWork(vm: TurboWarp): void {
  const { StackOpcode } = compilerOf(vm);
  const quiet = new Set(QUIET_BLOCKS.map((name) => StackOpcode[name]));
  const loops = new Set(LOOPS.map((name) => StackOpcode[name]));
  const openLoops: IrNode[] = [];

  const isQuiet = (generator: JsGenerator, block: IrNode) =>
    block.opcode === StackOpcode.PROCEDURE_CALL ? !callMayPause(generator, block) : quiet.has(block.opcode);

  function writeMarked(generator: JsGenerator, write: () => void, block: IrNode): void {
    const { script, frames } = generator;
    // The hottest code is in scripts that never pause, where one mark covers the rest of its stack.
    const isCovered = !script.yields && frames.some(({ isMarked }) => isMarked);
    if (isCovered || isQuiet(generator, block)) return write();
    if (block.opcode === StackOpcode.VAR_SET) {
      const value = `${generator.referenceVariable(block.inputs.variable)}.value`;
      generator.source += `{ const before = ${value};\n`;
      write();
      generator.source += `if (!runtime.busy && !Object.is(before, ${value})) ${BUSY}; }\n`;
    } else {
      generator.source += `${BUSY};\n`;
      frames.at(-1)!.isMarked = true;
      write();
      if (script.yields) generator.source += `${BUSY};\n`;
    }
  }

  rewrite(vm, 'work', {
    block(generator, write, block) {
      if (!loops.has(block.opcode)) return writeMarked(generator, write, block);
      openLoops.push(block);
      try {
        writeMarked(generator, write, block);
      } finally {
        openLoops.pop();
      }
    },
    input(generator, write, input) {
      const mayPause = 'variant' in input.inputs && callMayPause(generator, input);
      return mayPause ? `[${BUSY}, ${write()}, ${BUSY}][1]` : write();
    },
    turn(generator, write) {
      const counts = openLoops.at(-1)?.opcode !== StackOpcode.CONTROL_WHILE;
      if (counts && generator.script.yields) generator.source += `${BUSY};\n`;
      write();
    },
    wait(generator, write) {
      // Without screen refresh, waiting spends the budget in the middle of a pass.
      if (generator.isWarp) generator.source += `${BUSY};\n`;
      write();
    },
  });
}

function fingerprint({ threads, ioDevices }: TurboWarpRuntime, stage: Stage, world: World): number[] {
  const values = [stage.revision, world.reads, ioDevices.clock.projectTimer()];
  for (const { status, target } of threads) {
    values.push(status, target.x, target.y, target.direction, target.size, target.currentCostume);
  }
  return values;
}

/** Gives a VM with a loaded project its `isIdle`. */
export function noticeIdlePasses(runtime: TurboWarpRuntime, stage: Stage, world: World): void {
  for (const [opcode, primitive] of Object.entries(runtime._primitives)) {
    if (QUIET_PRIMITIVES.has(opcode)) continue;
    runtime._primitives[opcode] = (inputs, utility) => {
      runtime.busy = true;
      return primitive(inputs, utility);
    };
  }

  let before: number[] | undefined;
  let repeat: (times: number) => void;
  runtime.isIdle = (passes, left) => {
    // Looking after 1, 2, 4, 8… passes costs a busy frame next to nothing.
    const isDue = (passes & (passes - 1)) === 0;
    if (passes === 1 || runtime.busy) before = undefined;
    const now = before || (isDue && (passes === 1 || !runtime.busy)) ? fingerprint(runtime, stage, world) : undefined;
    if (before?.length === now?.length && before?.every((value, index) => Object.is(value, now![index]))) {
      repeat(left);
      return true;
    }
    before = isDue ? now : undefined;
    if (before) repeat = world.repeater();
    runtime.busy = false;
    return false;
  };
}
