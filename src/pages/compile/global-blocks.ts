import type { Procedure } from './ir/index.ts';
import { summaryOf } from './optimise/effects.ts';

/** What the compiler adds to a function is kept in its own sprite, where a call from another sprite does not look. */
export function refuseGlobalsBeyondCore(functions: readonly Procedure[]): void {
  for (const one of functions.filter(({ signature }) => signature?.flags.isglobal)) {
    const reached = new Set([one]);
    for (const caller of reached) for (const callee of summaryOf(caller).callees) reached.add(callee);
    const cause = [...reached].find(({ isPlain }) => !isPlain);
    if (!cause) continue;
    const message =
      `${one.name} is a global custom block, so it and all that it calls must be in the plain core, and ${cause.name} is not. ` +
      'Remove "global", move it to a module in lib/, and import it in each sprite.';
    one.at.source.report('error', one.at, 'global-block', message);
  }
}
