// Dropdown values in both directions. Printing asks `resolveMenu` what a spelling would mean, so the two cannot drift.
import { remembered } from '../base/lazy.ts';
import { suggest } from '../base/nearest.ts';
import { isBuiltInProperty, pageSpelling, storedValue, type Options } from '../blocks/index.ts';
import { SCRATCH_KEYS, scratchKey, TURBOWARP_KEYS } from '../blocks/keys.ts';
import { STAGE_ALIAS, type Target } from '../project/model.ts';
import type { Scope } from './scope.ts';
import { isBareNumber, quote } from './syntax.ts';

export interface Menu extends Options {
  /** For a property: the stored name of the sprite or stage, unless a reporter gives it. */
  owner?: string;
}

export interface Problem {
  rule: string;
  message: string;
}

/** No value means an error; a value and a problem, a warning. */
export type Resolution = { value: string; problem?: Problem } | { value?: undefined; problem: Problem };

/** These can also be chosen by number. */
const mediaIn = ({ names }: Menu, { target, stage }: Scope) =>
  names === 'costume'
    ? target.costumes
    : names === 'backdrop'
      ? stage.costumes
      : names === 'sound'
        ? target.sounds
        : [];

type Names = ReadonlySet<string>;

const named = remembered((items: readonly { name: string }[]): Names => new Set(items.map(({ name }) => String(name))));
const variableNames = remembered(
  (variables: Target['variables']): Names => new Set(Object.values(variables).map(([name]) => String(name))),
);
const spritesByName = remembered(
  (sprites: readonly Target[]) => new Map(sprites.toReversed().map((it) => [it.name, it])),
);

const KEYS = { scratch: new Set(SCRATCH_KEYS), others: new Set([...SCRATCH_KEYS, ...TURBOWARP_KEYS]) };
const NONE: Names = new Set();

/** The project's names for a menu, or undefined where any name will do. */
export function namesIn(menu: Menu, scope: Scope): Names | undefined {
  const { names, owner, open } = menu;
  switch (names) {
    case 'sprite':
      return named(scope.sprites);
    case 'costume':
    case 'backdrop':
    case 'sound':
      return named(mediaIn(menu, scope));
    case 'key':
      return scope.editor === 'scratch' ? KEYS.scratch : KEYS.others;
    case 'property': {
      const target =
        owner === STAGE_ALIAS ? scope.stage : owner !== undefined && spritesByName(scope.sprites).get(owner);
      return target ? variableNames(target.variables) : undefined;
    }
    case undefined:
      return open ? undefined : NONE;
    default:
      return undefined;
  }
}

export const firstNameIn = (menu: Menu, scope: Scope): string | undefined =>
  namesIn(menu, scope)?.values().next().value;

export function resolveMenu(menu: Menu, spelling: string, scope: Scope): Resolution {
  const names = namesIn(menu, scope);
  const choice = storedValue(menu, spelling);
  if (choice !== undefined) {
    if (
      menu.names === 'property' &&
      names &&
      !names.has(choice) &&
      !isBuiltInProperty(menu.owner === STAGE_ALIAS, choice)
    ) {
      const message = `${menu.owner === STAGE_ALIAS ? 'The stage' : 'A sprite'} has no ${quote(choice)}, so this is always 0. Read it from ${menu.owner === STAGE_ALIAS ? 'a sprite' : '"Stage"'}.`;
      return { value: choice, problem: { rule: 'missing-name', message } };
    }
    if (choice === spelling || !names?.has(spelling)) return { value: choice };
    const message = `${quote(spelling)} is taken as the menu's own choice. Write ${quote(choice)} for that, or exactly(${quote(spelling)}) for the ${menu.names}.`;
    return { value: choice, problem: { rule: 'ambiguous-name', message } };
  }
  if (!names || menu.open || names.has(spelling)) return { value: spelling };
  if (/^[1-9]\d*$/.test(spelling) && Number(spelling) <= mediaIn(menu, scope).length) {
    return { value: spelling };
  }
  const key = menu.names === 'key' ? scratchKey(spelling) : undefined;
  if (key && (key.length === 1 || names.has(key))) return { value: key };
  const advice = key
    ? 'Only TurboWarp senses it: choose another, or set "editor" to "turbowarp" in gandi.json.'
    : suggest(spelling, [...names, ...menu.choices.map(({ page }) => page)]);
  const what = menu.names ?? 'choice';
  return { problem: { rule: `unknown-${what}`, message: `There is no ${what} ${quote(spelling)}. ${advice}` } };
}

/** How a page writes a stored value. */
export function spellMenu(menu: Menu, value: string, scope: Scope): string {
  const isName = !!namesIn(menu, scope)?.has(value);
  for (const spelling of [pageSpelling(menu, value) ?? value, value]) {
    const meant = resolveMenu(menu, spelling, scope);
    if (meant.value !== value || meant.problem) continue;
    return isBareNumber(spelling) && !isName && menu.names !== 'message' ? spelling : quote(spelling);
  }
  return `${menu.names && menu.names !== 'key' && !isName ? 'missing' : 'exactly'}(${quote(value)})`;
}
