// What follows when no sprite, variable or list has just the name that was written.
import { suggest } from '../../base/nearest.ts';
import type { Target } from '../../project/model.ts';
import type { Names } from './names.ts';
import { inAnyCase, type Term } from './term.ts';
import { UNKNOWN } from './types.ts';
import { dataTerm, spriteTerm } from './vocabulary.ts';

export interface Wanted {
  name: string;
  kind: 'sprite' | 'variable' | 'list' | 'variable or list';
  /** Of a variable or list. By default, the stage. */
  owner?: Term;
}

/** One of a thing's spellings, its name in Scratch, and the thing. */
type Candidate = { spelling: string; name: string; term: Term };

const LISTED = 8;

const quoted = (name: string) => JSON.stringify(name);
const realNames = (all: Candidate[]) => [...new Set(all.map(({ name }) => name))];
const spritesIn = ({ targets }: Names) => targets.filter(({ isStage }) => !isStage);

function candidates(names: Names, { kind, owner = spriteTerm(names.stage) }: Wanted): Candidate[] {
  if (kind === 'sprite') {
    return [...names.sprites]
      .filter(([, { isStage }]) => !isStage)
      .flatMap(([identifier, sprite]) =>
        [identifier, sprite.name].map((spelling) => ({ spelling, name: sprite.name, term: spriteTerm(sprite) })),
      );
  }
  return [...names.dataOf(owner.target!)]
    .filter(([, data]) => kind.includes(data.kind))
    .map(([spelling, data]) => ({ spelling, name: data.name, term: dataTerm(owner, data) }));
}

/** The different things that have the first of these spellings that any has. The same letter case comes first. */
function matches(spellings: string[], all: Candidate[]): Term[] {
  for (const typed of spellings) {
    const alike = all.filter(({ spelling }) => spelling.toLowerCase() === typed.toLowerCase());
    const same = alike.filter(({ spelling }) => spelling === typed);
    const found = new Map((same.length ? same : alike).map(({ term }) => [JSON.stringify(term.expression), term]));
    if (found.size > 0) return [...found.values()];
  }
  return [];
}

/** What a scenario takes in its place, if that is beyond doubt. */
export function otherwiseNamed(names: Names, wanted: Wanted): Term | undefined {
  const { accepted, isStandIn } = names.scope;
  const { name, kind, owner = spriteTerm(names.stage) } = wanted;
  if (isStandIn) {
    return kind === 'sprite'
      ? spriteTerm({ ...names.stage, name, isStage: false })
      : { ...dataTerm(owner, { name, kind: kind === 'list' ? kind : 'variable' }), kind: 'value', type: UNKNOWN };
  }
  if (!accepted) return undefined;
  const others = accepted.get(name.toLowerCase());
  const spellings = [name, ...(others ?? [])];
  let found = matches(spellings, candidates(names, wanted));
  if (found.length === 0 && others && kind !== 'sprite' && owner.target!.isStage) {
    const privates = spritesIn(names).flatMap((it) => candidates(names, { ...wanted, owner: spriteTerm(it) }));
    found = matches(spellings, privates);
  }
  return found.length === 1 ? found[0] : undefined;
}

/** `no sprite "Player"; it has "Sprite1"` */
export function lackOf(noun: string, name: string, known: readonly string[]): string {
  const more = known.length > LISTED ? ` and ${known.length - LISTED} more` : '';
  return `no ${noun} ${quoted(name)}; it has ${known.slice(0, LISTED).map(quoted).join(', ') || 'none'}${more}`;
}

/** Why a name in quotes was not found, in full and in brief. */
export function missing(names: Names, wanted: Wanted): { message: string; lack: string } {
  const { name, kind, owner } = wanted;
  const namesIn = (target: Target) => realNames(candidates(names, { ...wanted, owner: spriteTerm(target) }));
  const home = owner?.target ?? names.stage;
  const known = namesIn(home);
  const holder =
    kind !== 'sprite' &&
    (home.isStage ? spritesIn(names) : [names.stage]).find((it) => inAnyCase(name, namesIn(it)) !== undefined);
  if (holder) {
    const call = `${kind === 'list' ? kind : 'variable'}(${quoted(name)})`;
    const [place, form] = holder.isStage
      ? ['for all sprites', call]
      : [`for the sprite ${quoted(holder.name)} only`, `sprite(${quoted(holder.name)}).${call}`];
    const lack = `${quoted(name)} is ${place}. Write ${form}`;
    return { message: `${lack}.`, lack };
  }
  const noun = kind === 'sprite' || home.isStage ? kind : `private ${kind}`;
  const privates = kind !== 'sprite' && home.isStage ? spritesIn(names).flatMap(namesIn) : [];
  return {
    message: `There is no ${kind} ${quoted(name)}. ${suggest(name, known)}`,
    lack: lackOf(noun, name, [...new Set([...known, ...privates])]),
  };
}
