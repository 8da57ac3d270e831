// When a script lets others run. The interpreter comes back to a block that loops or waits, and works out its inputs
// again each time. A settled promise takes a script straight to its next block, past the end of any stack.
import type { Compiler, IrInput, IrNode, JsGenerator } from '../compiler.ts';
import type { Rewriter } from '../hook.ts';
import type { VmBlock } from '../turbowarp.ts';
import { lookAtClock } from './calls.ts';
import { DOES, factsOf } from './facts.ts';
import { AFTER } from './helpers.ts';
import { heldInputs } from './order.ts';

/** Among the blocks that the compiler leaves to the VM's own functions, those that never pause. */
const INSTANT = /^(motion_(goto|pointtowards)|sound_(play|stopallsounds|cleareffects)|sensing_setdragmode)$/;
const OPEN_LOOPS = /^control_(forever|while|repeat_until)$/;

const blockOf = ({ target }: JsGenerator, { blockId }: IrNode): VmBlock => target.blocks._blocks[blockId!]!;

/** `hurried` without screen refresh, and else a yield. */
function yieldOr(generator: JsGenerator, hurried: string): string {
  if (generator.isWarp) return `${hurried}\n`;
  return factsOf(generator).isWarpUnsure ? `if (!thread.isWarp) yield; else ${hurried}\n` : 'yield;\n';
}

/** `isInVain` says that going round again at once can change nothing. */
const pause = (generator: JsGenerator, isInVain = false) =>
  yieldOr(generator, `if (runtime.rules.isOverdue(thread, ${isInVain})) yield;`);

/** The next block gets a new place on the interpreter's stack, which takes the caller's kind of screen refresh. */
export function writeWaking(generator: JsGenerator, block: VmBlock): void {
  const { frames, script, isWarp } = generator;
  const facts = factsOf(generator);
  if (isWarp || frames.at(-1)!.isLastBlock || !facts.endsInPromise(block)) return;
  if (frames.length === 1 && script.isProcedure) {
    // Gandi looks for the next block in the sprite that made the call, so a block of another sprite ends here.
    generator.source += `if (thread.hasWoken && thread.call?.borrowed === ${JSON.stringify(script.procedureCode)}) return "";\n`;
    if (facts.isWarp(script.procedureCode))
      generator.source += 'if (thread.hasWoken) thread.isWarp = thread.call.wasWarp;\n';
  }
  generator.source += 'thread.hasWoken = false;\n';
}

export function pauses({ StackOpcode }: Compiler): Rewriter {
  const loops = new Set([StackOpcode.CONTROL_WHILE, StackOpcode.CONTROL_REPEAT, StackOpcode.CONTROL_FOR]);
  const open: IrNode[] = [];

  function writeWait(generator: JsGenerator, node: IrNode): string | undefined {
    const { opcode, inputs } = node;
    const code = (name: string) => generator.descendInput(inputs[name] as IrInput);
    const does = () => factsOf(generator).ofInputs(blockOf(generator, node)) & ~DOES.readFrame;
    const again = () => {
      const held = heldInputs(generator, node);
      return does() === DOES.draw ? `runtime.rules.waste(runtime.rules.clock.reads, ${held});` : `${held};`;
    };
    if (opcode === StackOpcode.CONTROL_WAIT) {
      return `{ const start = runtime.currentMSecs, length = Math.max(0, 1000 * ${code('seconds')});
        runtime.requestRedraw();
        ${pause(generator)}${again()}
        while (runtime.currentMSecs - start < length) { ${pause(generator, !does())}${again()} } }\n`;
    }
    if (opcode === StackOpcode.CONTROL_WAIT_UNTIL)
      return `while (!${code('condition')}) { ${pause(generator, !does())} }\n`;
    if (opcode === StackOpcode.EVENT_BROADCAST_AND_WAIT) {
      return `for (const started = startHats("event_whenbroadcastreceived", { BROADCAST_OPTION: ${code('broadcast')} });
          runtime.rules.waitsFor(thread, started);) {
        if (thread.status !== 0) yield; else { ${pause(generator, !does())} }
        ${again()} }\n`;
    }
    // A script that was started anew, or that `stop all` has dropped, outlives its clone until it yields.
    if (opcode === StackOpcode.CONTROL_CLONE_DELETE)
      return 'if (!target.isOriginal) { runtime.disposeTarget(target); if (thread.isKilled) yield; }\n';
    return opcode === StackOpcode.COMPATIBILITY_LAYER && inputs.blockType === 'command'
      ? writePrimitive(generator, node)
      : undefined;
  }

  function writePrimitive(generator: JsGenerator, node: IrNode): string {
    const { opcode, id, inputs, fields } = node.inputs as {
      opcode: string;
      id: string;
      inputs: Record<string, IrInput>;
      fields: Record<string, unknown>;
    };
    const values = [
      ...Object.entries(inputs).map(([name, input]) => `${JSON.stringify(name)}: ${generator.descendInput(input)}`),
      ...Object.entries(fields).map(([name, value]) => `${JSON.stringify(name)}: ${JSON.stringify(String(value))}`),
    ];
    const primitive = generator.evaluateOnce(`runtime.getOpcodeFunction(${JSON.stringify(opcode)})`);
    const perform = (frame: string) =>
      `runtime.rules.perform(thread, globalState.blockUtility, ${JSON.stringify(id)}, ${frame}, ${primitive}, {${values.join()}})`;
    if (!node.yields) return `${perform('null')};\n`;
    const wake = factsOf(generator).endsInPromise(blockOf(generator, node)) ? 'thread.hasWoken = true;' : '';
    return `for (const frame = {}; ; ${heldInputs(generator, node)}) {
      const after = ${perform('frame')};
      if (after === ${AFTER.goOn}) break;
      if (after === ${AFTER.sleep}) { yield; ${wake} break; }
      if (after === ${AFTER.nextFrame}) yield; else { ${pause(generator)} } }\n`;
  }

  return {
    readBlock(reader, next, block) {
      const node = next();
      if (INSTANT.test(block.opcode)) node.yields = false;
      if (!OPEN_LOOPS.test(block.opcode)) return node;
      // Without screen refresh, a loop that waits for a later frame gets there only when its time is up.
      const facts = factsOf(reader);
      const tests = block.opcode === 'control_forever' ? facts.from(facts.inSlot(block, 'SUBSTACK')) : [block];
      const mayHurry = reader.script.isWarp || facts.isWarpUnsure;
      const waits = mayHurry && [...tests].some((it) => facts.ofInputs(it) & DOES.readFrame);
      Object.assign(node.inputs, { warpTimer: false, waits });
      return Object.assign(node, { yields: node.yields || waits });
    },
    block(generator, next, node) {
      const code = writeWait(generator, node);
      open.push(node);
      try {
        if (code === undefined) next();
        else generator.source += code;
      } finally {
        open.pop();
      }
      if (node.blockId !== undefined) writeWaking(generator, blockOf(generator, node));
    },
    turn(generator, next) {
      const loop = open.at(-1)!;
      if (!loops.has(loop.opcode)) return next();
      const isTimed = loop.inputs.waits || generator.warpTimer;
      const code = isTimed ? pause(generator) : yieldOr(generator, `${lookAtClock(generator)};`);
      const mayWake = !generator.isWarp && factsOf(generator).stacksEndInPromise(blockOf(generator, loop));
      generator.source += mayWake ? `if (thread.hasWoken) thread.hasWoken = false; else { ${code} }\n` : code;
      generator.source += `${heldInputs(generator, loop)};\n`;
    },
  };
}
