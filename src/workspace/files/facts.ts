// Whether pages that did not change still mean the same after something else did.
import { isDeepStrictEqual } from 'node:util';
import { remembered } from '../../base/lazy.ts';
import { globalBlocksIn } from '../../pages/global-blocks.ts';
import { flowsOf, kindsAssumed, readAlike, type Kinds } from '../../pages/kinds.ts';
import type { World } from '../../pages/scope.ts';
import type { Target } from '../../project/model.ts';
import { usageOf } from '../../project/scripts/usage.ts';
import type { Code } from './code.ts';

/** Each thing that a page can name, with the words that a sprite's blocks all hold if they refer to it. */
type Facts = Map<string, string[]>;

const named = (what: string, items: readonly { name: string }[]) =>
  items.map(({ name }): [string, string[]] => [`${what} ${name}`, [name]]);

const cache = new WeakMap<object, Facts>();

function factsOf({ stage, sprites, globals }: World): Facts {
  if (cache.has(sprites)) return cache.get(sprites)!;
  const facts: Facts = new Map([...named('sprite', sprites), ...named('backdrop', stage.costumes)]);
  for (const [identifier, { kind, id, name }] of globals) {
    for (const word of [name, id]) facts.set(JSON.stringify([identifier, kind, id, name, word]), [word]);
  }
  for (const sprite of sprites) {
    for (const [name] of Object.values(sprite.variables))
      facts.set(JSON.stringify([sprite.name, name]), [sprite.name, name]);
  }
  cache.set(sprites, facts);
  return facts;
}

const ownFacts = ({ costumes, sounds }: Target): Facts =>
  new Map([...named('costume', costumes), ...named('sound', sounds)]);

/** The words of each thing that is in one and not in the other. */
function differingWords(a: Facts, b: Facts): string[][] {
  const onlyIn = (these: Facts, those: Facts) =>
    [...these].flatMap(([fact, words]) => (those.has(fact) ? [] : [words]));
  return [...onlyIn(a, b), ...onlyIn(b, a)];
}

/** Every sprite asks about the same two worlds. */
const differingIn = remembered((now: Facts) => remembered((was: Facts) => differingWords(was, now)));

/** Whether nothing that the code names has come or gone, and no new global takes one of its names. */
export function stillHolds(code: Code, target: Target, world: World): boolean {
  if (code.failed) return false;
  const was = code.scope();
  if (was.editor !== world.editor || was.table !== world.table) return false;
  if (!target.isStage && [...was.data.keys()].some((identifier) => world.globals.has(identifier))) return false;
  if (usageOf(code.target).hasGlobalBlocks && !isDeepStrictEqual(was.globalBlocks, globalBlocksIn(world))) return false;
  const hasSameMedia = was.target.costumes === target.costumes && was.target.sounds === target.sounds;
  const differing = [
    ...differingIn(factsOf(world))(factsOf(was)),
    ...(hasSameMedia ? [] : differingWords(ownFacts(was.target), ownFacts(target))),
  ];
  return !differing.some((words) => words.every((word) => usageOf(code.target).names.has(word)));
}

/** Whether the values that a target's blocks work on are still of the kinds by which its pages were written. */
export function holdsSameKinds(target: Target, was: Kinds, world: World): boolean {
  const now = kindsAssumed(world);
  return was === now || [...flowsOf(target, world).keys].every((key) => readAlike(was.get(key), now.get(key)));
}

/** Whether two targets have the very same scripts, comments, variables and lists. */
export const sameCode = (a: Target, b: Target): boolean =>
  a.blocks === b.blocks && a.comments === b.comments && a.variables === b.variables && a.lists === b.lists;
