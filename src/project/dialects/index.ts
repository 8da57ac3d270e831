// Gandi and TurboWarp each extend custom blocks in their own way. A script keeps the id of its top block.
import { withGlobalBlocksCopied } from './global-blocks.ts';
import type { Project } from '../model.ts';
import { withGandiReturns, withTurboWarpReturns } from './returns.ts';

/** The project as TurboWarp can play it, or the same object if it already is. */
export const toTurboWarp = (project: Project): Project => withTurboWarpReturns(withGlobalBlocksCopied(project));

/** The project as Gandi can play it, or the same object if it already is. */
export const toGandi = withGandiReturns;
