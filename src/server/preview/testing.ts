import { z } from 'zod';
import { GandiError } from '../../base/errors.ts';
import type { Recipe } from '../../driver/recipe.ts';
import { playSource } from '../../playtest/play.ts';
import { planScenario, recipeOf } from '../../playtest/scenarios/index.ts';
import { callTool } from '../../tools/core/call.ts';
import { hostFor } from '../../tools/extensions/needs.ts';
import { loadScenarios } from '../../tools/playtest/test-files.ts';
import { test } from '../../tools/playtest/test.ts';
import type { TestResult } from '../../tools/playtest/test-work.ts';
import { valueText } from '../../tools/runs/state-text.ts';
import { action, pngUrl } from './action.ts';

export const tests = action({}, async (_, on) => {
  const { data } = await callTool(test, { path: on.path, coverage: true, screenshot: false, jobs: 1 }, on);
  const { scenarios = [], coverage } = data as TestResult;
  return { scenarios, coverage };
});

/** The same run, ended after `frame` frames. Only playing a step tells how long it is. */
async function cutAt(recipe: Recipe, frame: number, framesIn: (recipe: Recipe) => Promise<number>): Promise<Recipe> {
  const upTo = (count: number) => ({ ...recipe, steps: recipe.steps.slice(0, count) });
  let start = 0;
  for (const [at, step] of recipe.steps.entries()) {
    if (step.kind === 'stop') continue;
    const frames = frame - start;
    if (frames >= step.frames || step.until) {
      start = await framesIn(upTo(at + 1));
      if (start <= frame) continue;
    }
    if (frames === 0) return upTo(at);
    const input = step.input.filter((event) => event.frame < frames);
    return { ...recipe, steps: [...upTo(at).steps, { ...step, frames, input }] };
  }
  return recipe;
}

const SHOWN_ITEMS = 20;
const SHOWN_WIDTH = 200;

/** One frame of a scenario, on the runner that judged it. */
export const replay = action(
  { file: z.string(), name: z.string(), seed: z.int(), frame: z.int().min(0) },
  async ({ file, name, seed, frame }, { session, workspace, path, signal }) => {
    const scenario = loadScenarios({ path }, session).find((it) => it.file === file && it.name === name);
    if (!scenario) throw new GandiError('E_NOT_FOUND', `${file} no longer has that scenario. Run the tests again.`);
    const { snapshot } = await workspace.load();
    const [host, { project }] = [hostFor({ session, signal }, snapshot), snapshot];
    const framesIn = async (recipe: Recipe) => (await host.play(project, recipe, { signal })).result.totalFrames;
    const recipe = await cutAt(recipeOf(planScenario(scenario, snapshot), seed), frame, framesIn);
    const { result, picture } = await playSource(host, snapshot, recipe, {
      signal,
      picture: { format: 'png', monitors: true },
    });
    const values = result.targets.flatMap(({ name: owner, x, y, variables, lists, values: held = {} }, at) => {
      const place = project.json.targets[at]?.isStage ? {} : { x: +x.toFixed(2), y: +y.toFixed(2) };
      const items = Object.entries(lists).map(([list, all]) => {
        return [list, `[${all.slice(0, SHOWN_ITEMS).join(', ')}${all.length > SHOWN_ITEMS ? ', …' : ''}]`] as const;
      });
      const objects = Object.entries(held).map(([what, value]) => [what, valueText(value, SHOWN_WIDTH)] as const);
      const all = [...Object.entries(variables), ...items, ...objects, ...Object.entries(place)];
      return all.map(([what, value]) => ({ owner, what, value: String(value) }));
    });
    return { frame: result.totalFrames, picture: pngUrl(picture!), values };
  },
);
