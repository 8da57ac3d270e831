import { remembered } from '../base/lazy.ts';
import type { BlockJson, Target } from '../project/model.ts';
import { definitionOf, scriptsOf, signatureOf, type Signature } from '../project/scripts/index.ts';
import { stretchesOf, type Stretch } from '../project/scripts/stretches.ts';
import { inputTypes } from './functions.ts';

const signaturesIn = remembered((stretch: Stretch) =>
  stretch.flatMap(([, json]) => signatureOf({ mutation: (json as BlockJson | null)?.mutation }) ?? []),
);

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
  for (const stretch of stretchesOf(target.blocks)) signaturesIn(stretch).forEach(note);
  return ids;
}
