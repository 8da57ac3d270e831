// A playtest in Godot 4: the project's scenarios, a search from its main scene, and then what is left of a task's changes.
import { writeFileSync } from 'node:fs';
import { GandiError } from '../../../base/errors.ts';
import { DEFAULT_SEED } from '../../../driver/recipe.ts';
import type { Problem } from '../../../engines/engine.ts';
import { GodotProject, isOfGame } from '../../../engines/godot/project.ts';
import { count, judgeTests, unchecked, type Findings, type Job } from '../../../engines/job.ts';
import { exploreGodot, recipeOf, type GodotExplored } from '../../../playtest/explore/godot/index.ts';
import { writtenEvent } from '../../../playtest/godot/devices.ts';
import { withGodot, type GodotHost } from '../../../playtest/godot/host.ts';
import { failureBy } from '../../../playtest/scenarios/index.ts';
import { encodePicture, type Picture } from '../../../stage/encode.ts';
import { momentsOf } from '../play.ts';
import { playScenarios, scenarioFilesIn } from './scenarios.ts';

const FRAMES = { main: 3000, other: 900, filmed: 300, afterFind: 60 };
const MOST = { scenesOfScript: 3, events: 12 };

/** The scenes that a changed file calls for, if nothing has played it so far. */
function scenesFor(file: string, host: GodotHost): string[] {
  const { project } = host.copy;
  const unplayed = project.scenes.filter((scene) => isOfGame(scene) && !host.playedScenes.has(scene));
  if (unplayed.includes(file)) return [file];
  if (host.hasRun(file) !== false) return [];
  return unplayed.filter((scene) => project.text(scene).includes(`"res://${file}"`)).slice(0, MOST.scenesOfScript);
}

function failureOf(
  job: Job,
  scene: string,
  { errors, input, frames }: NonNullable<GodotExplored['error']>,
  isMain: boolean,
): Findings {
  const events = input.map(writtenEvent);
  job.log(`The input: ${JSON.stringify(events)}`);
  const given =
    events.length > MOST.events
      ? 'the input that the log has'
      : events.length
        ? `the input ${JSON.stringify(events)}`
        : 'no input';
  const alone = isMain
    ? ''
    : ' Nothing led to this scene, so it was played by itself. If it needs others around it, add a scenario that reaches it.';
  return {
    summary: `The game had an error in ${count(frames, 'frame')} of ${scene}, with ${given}.${alone}`,
    errors: errors.map(({ message, file, line }) => ({ message, file, line })),
  };
}

/** Of the run that got furthest. */
async function picturesOf(
  job: Job,
  host: GodotHost,
  scene: string,
  { furthest }: GodotExplored,
  first: number,
): Promise<string[]> {
  const frames = Math.max(FRAMES.filmed, (furthest?.frames ?? 0) + FRAMES.afterFind);
  const moments = first === 0 ? momentsOf(frames) : [frames];
  const files: string[] = [];
  const take = (picture: Picture) => {
    files.push(job.file(`${first + files.length + 1}-frame-${moments[files.length]}.png`));
    writeFileSync(files.at(-1)!, encodePicture(picture, 'png'));
  };
  await host.film(recipeOf({ seed: DEFAULT_SEED, frames, input: furthest?.input ?? [] }, scene), moments, take, job);
  return files;
}

async function playAll(job: Job, host: GodotHost, changed: string[]): Promise<Findings> {
  const { project } = host.copy;
  const cases = await playScenarios(job, host);
  if (cases.some(({ outcome }) => outcome === 'failed'))
    return { summary: 'Some of the scenarios failed.', errors: judgeTests(cases, [], '').errors };

  const explored = new Map<string, GodotExplored>();
  function* scenes() {
    if (project.mainScene) yield project.mainScene;
    for (const file of changed)
      for (const scene of scenesFor(file, host)) if (!host.playedScenes.has(scene)) yield scene;
  }
  for (const scene of scenes()) {
    const isMain = scene === project.mainScene;
    const budget = { frames: FRAMES[isMain ? 'main' : 'other'] };
    const found = await exploreGodot(host, { budget, scene, seed: DEFAULT_SEED, signal: job.signal });
    if (found.error) return failureOf(job, scene, found.error, isMain);
    explored.set(scene, found);
  }
  if (explored.size + cases.length === 0) return { outcome: 'inapplicable', summary: 'There is no scene to play.' };

  const [pictures, warnings]: [string[], Problem[]] = [[], []];
  try {
    for (const [scene, found] of explored)
      pictures.push(...(await picturesOf(job, host, scene, found, pictures.length)));
  } catch (error) {
    if (!(error instanceof GandiError) || error.code === 'E_CANCELLED') throw error;
    warnings.push({ message: `A picture is missing. ${error.message}` });
  }
  const { covered, total } = host.coverage().statements;
  const unrun = changed.filter((file) => host.hasRun(file) === false);
  const frames = [...explored.values()].reduce((sum, it) => sum + it.frames, 0);
  const summary = [
    cases.length > 0 && `${count(cases.length, 'scenario')} passed.`,
    explored.size > 0 && `Explored ${count(frames, 'frame')} from ${[...explored.keys()].join(', ')}.`,
    `${covered} of ${count(total, 'statement')} ran.`,
    unrun.length > 0 && `Nothing in ${unrun.join(', ')} ran. A scenario can lead there.`,
    warnings[0]?.message,
  ]
    .filter(Boolean)
    .join(' ');
  if (cases.length > 0 || [...explored.values()].some(({ hasChanged }) => hasChanged))
    return { summary, warnings, pictures };
  const advice =
    'Nothing happened in the game, whatever the input, so it could not be checked. Add a scenario that plays it: "guide godot" shows how.';
  return { outcome: 'unchecked', summary: `${advice} ${summary}`, warnings, pictures };
}

/** Gives `work` a host, and makes findings of what the project brings upon itself. Undefined if Godot is too old for it. */
export async function withHost(
  job: Job,
  coverage: boolean,
  work: (host: GodotHost) => Promise<Findings>,
): Promise<Findings | undefined> {
  try {
    return await withGodot(new GodotProject(job.step.project), { ...job.step, coverage }, work);
  } catch (error) {
    if (!(error instanceof GandiError) || error.code === 'E_CANCELLED') throw error;
    if (error.details?.isTooOld) return undefined;
    if (error.code === 'E_NO_ENGINE' || failureBy(error).unchecked) throw unchecked(error.message);
    return { summary: 'The game cannot be played.', errors: [{ message: error.message }] };
  }
}

/** Undefined if there is nothing to play, or Godot is too old for this. */
export async function playtest(job: Job, changed: string[] = []): Promise<Findings | undefined> {
  const { mainScene, scenes, root } = new GodotProject(job.step.project);
  const hasWork = mainScene || scenarioFilesIn(root).length > 0 || (scenes.length > 0 && changed.length > 0);
  return hasWork ? withHost(job, true, (host) => playAll(job, host, changed)) : undefined;
}
