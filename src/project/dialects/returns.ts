// Custom blocks that report a value. The two editors mean the same by them, and store them differently.
import { RETURN_INPUT } from '../../blocks/table/custom.ts';
import type { BlockJson, Project, Target } from '../model.ts';
import { CALL, GANDI_REPORTER_CALL, scriptsOf, walk, type Block } from '../scripts/index.ts';
import { hasBlock, mapTargets, proccodeOf, prototypeOf, rewriteBlocks } from './rewrite.ts';

const RETURN = 'procedures_return';
/** TurboWarp's `return` key on a call: 0 or none for a statement, 1 for a round reporter, 2 for a boolean. */
const ROUND = '1';
const GANDI_MARKS = ['isreporter', 'isglobal', 'targetid'];

type AnyBlock = Block | BlockJson;

const returnsBy = (block: AnyBlock, input: string) => block.opcode === RETURN && block.inputs?.[input] !== undefined;
const isTurboWarpReporter = (block: AnyBlock) => block.opcode === CALL && Number(block.mutation?.return) > 0;

function renameInput(block: Block, from: string, to: string): Block {
  const { [from]: input, ...others } = block.inputs;
  return { ...block, inputs: { ...others, [to]: input! } };
}

const hasGandiMarks = ({ mutation }: AnyBlock) => !!mutation && GANDI_MARKS.some((mark) => mark in mutation);

function asTurboWarp(block: Block): Block {
  if (returnsBy(block, RETURN_INPUT.gandi)) return renameInput(block, RETURN_INPUT.gandi, RETURN_INPUT.turbowarp);
  const isReporter = block.opcode === GANDI_REPORTER_CALL;
  if (!isReporter && !hasGandiMarks(block)) return block;
  const mutation = Object.fromEntries(
    Object.entries(block.mutation ?? {}).filter(([key]) => !GANDI_MARKS.includes(key)),
  );
  return isReporter ? { ...block, opcode: CALL, mutation: { ...mutation, return: ROUND } } : { ...block, mutation };
}

/** It also takes Gandi's marks off, so global custom blocks must have been copied first. */
export const withTurboWarpReturns = (project: Project): Project =>
  mapTargets(project, (target) =>
    hasBlock(
      target,
      (it) => it.opcode === GANDI_REPORTER_CALL || returnsBy(it, RETURN_INPUT.gandi) || hasGandiMarks(it),
    )
      ? rewriteBlocks(target, asTurboWarp)
      : target,
  );

/** Gandi marks a definition as a reporter. TurboWarp tells from its calls and its return blocks. */
function reportersOf(target: Target): Set<string> {
  const reporters = new Set<string>();
  for (const script of scriptsOf(target)) {
    const prototype = prototypeOf(script);
    walk(script.blocks, (block) => {
      if (isTurboWarpReporter(block)) reporters.add(proccodeOf(block));
      else if (prototype && returnsBy(block, RETURN_INPUT.turbowarp)) reporters.add(proccodeOf(prototype));
    });
  }
  return reporters;
}

function markedAsReporter(block: Block): Block {
  const { return: _shape, ...mutation } = block.mutation ?? {};
  return { ...block, mutation: { isglobal: 'false', targetid: 'null', ...mutation, isreporter: 'true' } };
}

function asGandi(block: Block, reporters: Set<string>): Block {
  if (returnsBy(block, RETURN_INPUT.turbowarp)) return renameInput(block, RETURN_INPUT.turbowarp, RETURN_INPUT.gandi);
  if (isTurboWarpReporter(block)) return { ...markedAsReporter(block), opcode: GANDI_REPORTER_CALL };
  return block.opcode === 'procedures_prototype' && reporters.has(proccodeOf(block)) ? markedAsReporter(block) : block;
}

export const withGandiReturns = (project: Project): Project =>
  mapTargets(project, (target) => {
    if (!hasBlock(target, (block) => isTurboWarpReporter(block) || returnsBy(block, RETURN_INPUT.turbowarp)))
      return target;
    const reporters = reportersOf(target);
    return rewriteBlocks(target, (block) => asGandi(block, reporters));
  });
