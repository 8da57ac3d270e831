// Gandi and TurboWarp each extend custom blocks in their own way. A script keeps the id of its top block.
import { GandiError } from '../../base/errors.ts';
import { remembered } from '../../base/lazy.ts';
import { blockByOpcode, type Editor } from '../../blocks/index.ts';
import { withGlobalBlocksCopied } from './global-blocks.ts';
import type { Project } from '../model.ts';
import { opcodesOf } from '../scripts/usage.ts';
import { withGridsAsSteps } from './grids.ts';
import { refusePenguinModParts } from './penguinmod.ts';
import { withGandiReturns, withTurboWarpReturns } from './returns.ts';

/** The project with Gandi's own blocks in the form that TurboWarp has. */
export const fromGandi = (project: Project): Project =>
  withGridsAsSteps(withTurboWarpReturns(withGlobalBlocksCopied(project)));

/** The project as TurboWarp can play it, or the same object if it already is. */
export function toTurboWarp(project: Project): Project {
  refusePenguinModParts(project);
  // Gandi's rules treat such a call in a way of their own.
  return fromGandi(withGlobalBlocksCopied(project, { borrowed: 'true' }));
}

const translated = remembered(toTurboWarp);

/** The project as our runners play it by the rules of `editor`. It is the same object each time. */
export function toPlayed(project: Project, editor: Editor): Project {
  const lacks = (opcode: string) => blockByOpcode(opcode)?.editors.includes('scratch') === false;
  const opcode = editor === 'scratch' && opcodesOf(project.json).find(lacks);
  if (!opcode) return translated(project);
  const able = blockByOpcode(opcode)!.editors[0];
  throw new GandiError(
    'E_UNSUPPORTED',
    `This project uses the block "${opcode}", which Scratch does not have. Play it as "${able}", or do without that block.`,
    { opcode },
  );
}

/** The project as Gandi can play it, or the same object if it already is. */
export const toGandi = withGandiReturns;
