// Gandi and TurboWarp each extend custom blocks in their own way. A script keeps the id of its top block.
import { withGlobalBlocksCopied } from './global-blocks.ts';
import type { Project } from '../model.ts';
import { withGridsAsSteps } from './grids.ts';
import { refusePenguinModParts } from './penguinmod.ts';
import { withGandiReturns, withTurboWarpReturns } from './returns.ts';

/** The project with Gandi's own blocks in the form that TurboWarp has. */
export const fromGandi = (project: Project): Project =>
  withGridsAsSteps(withTurboWarpReturns(withGlobalBlocksCopied(project)));

/** The project as TurboWarp can play it, or the same object if it already is. */
export function toTurboWarp(project: Project): Project {
  refusePenguinModParts(project);
  return fromGandi(project);
}

/** The project as Gandi can play it, or the same object if it already is. */
export const toGandi = withGandiReturns;
