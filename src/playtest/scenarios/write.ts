import { Document, isMap, visit } from 'yaml';
import { scratchKey } from '../../blocks/keys.ts';
import type { Reaction } from '../../driver/conditions/reactions.ts';
import { DEFAULT_TICKS, type InputEvent, type PlayStep, type Recipe } from '../../driver/recipe.ts';
import { VERSION } from './format.ts';

/** Conditions as text. They cover the whole run, and `expect` its end. */
export interface Expectations {
  expect?: string[];
  always?: string[];
  never?: string[];
  eventually?: string[];
}

function reactionFields(reaction: Reaction): object {
  const { condition, frame, taps, once } = reaction;
  const holds = !taps && !('answer' in reaction);
  const trigger = frame === undefined ? { [holds ? 'while' : 'when']: condition.source ?? true } : { frame };
  if ('key' in reaction) return { key: scratchKey(reaction.key), ...trigger, once };
  if ('event' in reaction) return { ...reaction.event, ...trigger, once };
  if ('answer' in reaction)
    return { answerWith: reaction.answer.source ?? JSON.stringify(reaction.answer.value), ...trigger, once };
  const button = reaction.press && { [taps ? 'click' : 'isDown']: true };
  return { x: reaction.x.source, y: reaction.y.source, ...button, ...trigger, once };
}

function stepFields(
  { greenFlag, frames, input, rawInput, setup, reactions = [], until }: PlayStep,
  isFirst: boolean,
  spell: (event: InputEvent) => object,
): object {
  const events = [...input.map((event) => spell(event)), ...reactions.map(reactionFields)];
  return {
    greenFlag: greenFlag === isFirst ? undefined : greenFlag,
    setup:
      setup &&
      Object.fromEntries(
        setup.map((it) => ('place' in it ? [it.place.source, it.value] : ['broadcast', it.broadcast])),
      ),
    frames,
    until: until?.source,
    rawInput,
    input: events.length ? events : undefined,
  };
}

/** The text of a scenario file that plays `recipe` again. Its expectations are those given, and none of the recipe's checks. */
export function writeScenario(
  name: string,
  { as, seed, ticks, username, scene, steps }: Recipe,
  expectations: Expectations,
  spell = (event: InputEvent): object => ('key' in event ? { ...event, key: scratchKey(event.key) } : event),
): string {
  const scenario = {
    name,
    as,
    scene,
    seeds: [seed],
    ticks: ticks === DEFAULT_TICKS ? undefined : ticks,
    username,
    steps: steps.map((step, at) => (step.kind === 'stop' ? { stop: true } : stepFields(step, at === 0, spell))),
    ...Object.fromEntries(Object.entries(expectations).filter(([, conditions]) => conditions?.length)),
  };
  const document = new Document({ version: VERSION, scenarios: [scenario] }, { aliasDuplicateObjects: false });
  visit(document, {
    Pair(_, { key, value }) {
      if (String(key) === 'seeds') Object.assign(value!, { flow: true });
      if (String(key) === 'input')
        visit(value as never, { Node: (_key, node) => void (isMap(node) && (node.flow = true)) });
    },
  });
  return document.toString({ lineWidth: 0 });
}
