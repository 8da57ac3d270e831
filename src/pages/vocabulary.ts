import { remembered } from '../base/lazy.ts';
import { BLOCKS } from '../blocks/index.ts';
import { shortHash } from '../project/scripts/match.ts';
import type { Target } from '../project/model.ts';
import { kindsAssumed, TEXT, type Kinds } from './kinds.ts';
import type { BlockTable, Scope } from './scope.ts';

const hashOf = (parts: unknown) => shortHash(JSON.stringify(parts), 20);

// What all sprites share is hashed once, and not once for each.
const namesOf = remembered(({ name, costumes, sounds, variables, broadcasts }: Target) =>
  hashOf([
    name,
    [costumes, sounds].map((assets) => assets.map((asset) => asset.name)),
    Object.values(variables).map(([variable]) => variable),
    broadcasts,
  ]),
);
const namesOfAll = remembered((sprites: readonly Target[]) => hashOf(sprites.map(namesOf)));
const entriesOf = remembered((table: ReadonlyMap<string, unknown>) => hashOf([...table]));
const addedBlocks = remembered(({ all }: BlockTable) => hashOf(all.slice(BLOCKS.length)));
const textHolders = remembered((kinds: Kinds) =>
  hashOf([...kinds].flatMap(([key, it]) => (it & TEXT ? key : [])).sort()),
);

/**
 * Stands for all that decides how a script's text and its blocks correspond. While it stays the same, an edit of one
 * script need not print or compile the others again.
 */
export const vocabularyOf = (scope: Scope, ...more: unknown[]): string =>
  hashOf([namesOfScope(scope), textHolders(kindsAssumed(scope)), more]);

export function namesOfScope(scope: Scope): string {
  const {
    editor,
    table,
    stage,
    sprites,
    target,
    globals,
    data,
    functions,
    argumentIds = [],
    globalBlocks = [],
  } = scope;
  const names = [namesOf(stage), namesOf(target), namesOfAll(sprites), target.isStage];
  return hashOf([
    editor,
    addedBlocks(table),
    names,
    [globals, data, functions].map(entriesOf),
    [...argumentIds, ...globalBlocks],
  ]);
}
