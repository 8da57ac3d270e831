import { BLOCKS } from '../blocks/index.ts';
import { shortHash } from '../project/scripts/match.ts';
import type { Target } from '../project/model.ts';
import type { Scope } from './scope.ts';

const namesOf = ({ name, costumes, sounds, variables }: Target) => [
  name,
  [costumes, sounds].map((assets) => assets.map((asset) => asset.name)),
  Object.values(variables).map(([variable]) => variable),
];

/**
 * Stands for all that decides how a script's text and its blocks correspond. While it stays the same, an edit of one
 * script need not print or compile the others again.
 */
export function vocabularyOf(scope: Scope, ...more: unknown[]): string {
  const { editor, table, stage, sprites, target, globals, data, functions, argumentIds = [] } = scope;
  const blocks = table.all.slice(BLOCKS.length);
  const names = [[stage, target, ...sprites].map(namesOf), target.isStage, stage.broadcasts];
  return shortHash(
    JSON.stringify([editor, blocks, names, [...globals], [...data], [...functions], [...argumentIds], more]),
    20,
  );
}
