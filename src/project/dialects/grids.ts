// Gandi's block that moves a sprite by squares of a grid.
import type { BlockJson, Project } from '../model.ts';
import { makeBlock, type Block, type Input } from '../scripts/index.ts';
import { hasBlock, mapTargets, rewriteBlocks } from './rewrite.ts';

const STEPS_IN_A_SQUARE = 40;

const movesByGrids = ({ opcode, inputs }: Block | BlockJson) => opcode === 'motion_movegrids' && !!inputs?.GRIDS;

const number = (value: number): Input => ({
  blocks: [],
  shadow: makeBlock('math_number', {}, { NUM: { value: String(value) } }),
});

function asSteps(block: Block): Block {
  if (!movesByGrids(block)) return block;
  const steps = makeBlock('operator_multiply', { NUM1: block.inputs.GRIDS!, NUM2: number(STEPS_IN_A_SQUARE) });
  return { ...block, opcode: 'motion_movesteps', inputs: { STEPS: { ...number(10), blocks: [steps] } } };
}

export const withGridsAsSteps = (project: Project): Project =>
  mapTargets(project, (target) => (hasBlock(target, movesByGrids) ? rewriteBlocks(target, asSteps) : target));
