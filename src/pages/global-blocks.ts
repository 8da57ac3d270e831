// Gandi's global custom blocks, which the pages of every sprite can call.
import { scriptsOf, type Signature } from '../project/scripts/index.ts';
import { usageOf } from '../project/scripts/usage.ts';
import { functionOf, nameInLabel } from './functions.ts';
import { chooseIdentifiers } from './identifiers.ts';
import type { Scope, World } from './scope.ts';
import { FORMS, MATH_FUNCTIONS } from './syntax.ts';

/** By the name that the label gives, since of a target that is not among `homes` only the blocks are known. */
export function globalBlocksIn({ stage, sprites, table }: World, homes: readonly Scope[] = []): Map<string, Signature> {
  const signatures = [stage, ...sprites]
    .flatMap((target) => {
      const home = homes.find((it) => it.target.isStage === target.isStage && it.target.name === target.name);
      if (home) return [...home.functions.values()];
      return usageOf(target).hasGlobalBlocks
        ? scriptsOf(target).flatMap(({ blocks }) => functionOf(blocks[0]!) ?? [])
        : [];
    })
    .filter(({ flags }) => flags.isglobal);
  const wishes = signatures.map(({ proccode }) => ({ name: nameInLabel(proccode), noun: 'Block' }));
  const isTaken = (name: string) =>
    !!table.byName(name) || MATH_FUNCTIONS.has(name) || FORMS.has(name) || name === 'String';
  return new Map(chooseIdentifiers(wishes, isTaken).map((identifier, at) => [identifier, signatures[at]!]));
}
