import type { BlockJson, Target } from '../project/model.ts';
import { definitionOf, scriptsOf, signatureOf, type Signature } from '../project/scripts/index.ts';
import { inputTypes } from './functions.ts';

/** A call finds its inputs by the ids in the definition, so new blocks must agree with those that stay. */
export function argumentIdsIn(target: Target): Map<string, string[]> {
  const ids = new Map<string, string[]>();
  const note = (signature: Signature | undefined) => {
    if (!signature || ids.has(signature.proccode)) return;
    const { proccode, argumentIds } = signature;
    if (new Set(argumentIds).size === argumentIds.length && argumentIds.length === inputTypes(proccode).length)
      ids.set(proccode, argumentIds);
  };
  for (const { blocks } of scriptsOf(target)) note(definitionOf(blocks[0]!));
  for (const id in target.blocks) {
    const { mutation } = (target.blocks[id] ?? {}) as BlockJson;
    if (mutation && !ids.has(mutation.proccode as string)) note(signatureOf({ mutation }));
  }
  return ids;
}
