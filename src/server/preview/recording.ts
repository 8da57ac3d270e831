// A play that a person has recorded, on its way to being a scenario.
import { z } from 'zod';
import { GandiError } from '../../base/errors.ts';
import { DEFAULT_TICKS, type Recipe } from '../../driver/recipe.ts';
import { playSource } from '../../playtest/play.ts';
import { planScenario, playScenario, readScenarios, writeScenario } from '../../playtest/scenarios/index.ts';
import { frameRateOf } from '../../runner/index.ts';
import { scheduleInput } from '../../runner/input.ts';
import { hostFor } from '../../tools/extensions/needs.ts';
import { addScenario } from '../../tools/playtest/new-scenario.ts';
import type { Snapshot } from '../../workspace/files/snapshot.ts';
import { action, asPerson, type Previewed } from './action.ts';

export const PLAY = z.strictObject({ seed: z.int(), frames: z.int().min(1), input: z.array(z.unknown()) });

/** Something that can be read off the game when the play ends. */
const READING = z.strictObject({
  /** A sprite. Without one, the variable is everyone's. */
  owner: z.string().optional(),
  what: z.enum(['variable', 'x', 'y', 'costume', 'visible', 'clones']),
  variable: z.string().optional(),
  value: z.string(),
});

export type Play = z.output<typeof PLAY>;
export type Reading = z.output<typeof READING>;

function conditionOf({ owner, what, variable, value }: Reading): string {
  const sprite = owner === undefined ? '' : `sprite(${JSON.stringify(owner)}).`;
  const shown = /^(-?(0|[1-9]\d*)(\.\d+)?|true|false)$/.test(value) ? value : JSON.stringify(value);
  const terms = {
    variable: `${sprite}variable(${JSON.stringify(variable)})`,
    x: `Math.round(${sprite}x())`,
    y: `Math.round(${sprite}y())`,
    costume: `${sprite}costume("name")`,
    visible: `${sprite}visible()`,
    clones: `${sprite}clones.length`,
  };
  // A result spells these alike, whether they are text or not.
  return `${/^(null|undefined)$/.test(value) ? `String(${terms[what]})` : terms[what]} == ${shown}`;
}

export function recipeFor({ seed, frames, input }: Play, { project }: Snapshot): Recipe {
  const events = scheduleInput(input, frames, frameRateOf(project));
  return { seed, ticks: DEFAULT_TICKS, steps: [{ kind: 'play', greenFlag: true, frames, input: events }] };
}

/** How the play ends on the runner that tests use. */
export const tryRecording = action({ play: PLAY }, async ({ play }, { session, workspace, signal }) => {
  const { snapshot } = await workspace.load();
  const recipe = { ...recipeFor(play, snapshot), as: snapshot.playedIn };
  return (await playSource(hostFor({ session, signal }, snapshot), snapshot, recipe, { signal })).result;
});

/** Writes the scenario, and plays that very text. */
async function tried(name: string, play: Play, readings: Reading[], { session, workspace, signal }: Previewed) {
  const { snapshot } = await workspace.load();
  const text = writeScenario(name, recipeFor(play, snapshot), { expect: readings.map(conditionOf) });
  const plan = planScenario(readScenarios('the recording', Buffer.from(text))[0]!, snapshot);
  const { failure } = await playScenario(hostFor({ session, signal }, snapshot), snapshot, plan, play.seed, { signal });
  return { text, failure };
}

/** What was `seen` must come again. What is `wanted` may differ from it, and then the test catches a bug. */
export const saveRecording = action(
  { name: z.string().trim().min(1), play: PLAY, chosen: z.array(READING.extend({ wanted: z.string() })).min(1) },
  async ({ name, play, chosen }, on) => {
    const seen = await tried(name, play, chosen, on);
    if (seen.failure)
      throw new GandiError(
        'E_CONFLICT',
        `The replay ended otherwise, so nothing was saved. Record it again.\n${seen.failure.message}`,
      );
    const wanted = chosen.map((reading) => ({ ...reading, value: reading.wanted }));
    const { text, failure } = await tried(name, play, wanted, on);
    const file = await asPerson(on, () => addScenario(on.session, on.workspace, 'play', text, 'record'));
    return { file, passes: !failure };
  },
);
