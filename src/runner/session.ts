import { isDeepStrictEqual } from 'node:util';
import { Driver } from '../driver/driver.ts';
import type { Recipe } from '../driver/recipe.ts';
import { World } from '../driver/world.ts';
import type { Project } from '../project/model.ts';
import { loadProject, parseProject, type Loaded } from '../vm/load.ts';
import { takePicture } from '../vm/picture.ts';
import { followScripts } from '../vm/scripts.ts';
import type { Played, PlayOptions } from './host.ts';
import { topBlockIds, type Progress } from './progress.ts';

/** A project as the worker keeps it. Each session needs a copy of the JSON, and parsing is the quickest way to one. */
export interface HeldProject {
  json: string;
  assets: Project['assets'];
}

/** One VM, paused at the end of a recipe. */
export class Session {
  private constructor(
    private readonly loaded: Loaded,
    private readonly driver: Driver,
    private readonly progress: Progress,
    private played: Recipe,
  ) {}

  static async open(project: HeldProject, { seed, ticks }: Recipe, progress: Progress): Promise<Session> {
    progress.enter('load');
    const json = parseProject(project.json);
    const scripts = topBlockIds(json);
    const world = new World();
    const loaded = await loadProject(json, project.assets, world);
    followScripts(loaded.vm.runtime, scripts, (number) => progress.runScript(number));
    return new Session(loaded, new Driver(loaded.vm, world, { seed, ticks }), progress, { seed, ticks, steps: [] });
  }

  /** Whether `recipe` begins with everything played so far. */
  leadsTo({ seed, ticks, steps }: Recipe): boolean {
    const { played } = this;
    return (
      seed === played.seed &&
      ticks === played.ticks &&
      played.steps.every((step, index) => isDeepStrictEqual(step, steps[index]))
    );
  }

  async playOn(recipe: Recipe): Promise<void> {
    for (const step of recipe.steps.slice(this.played.steps.length)) {
      this.progress.enter('play');
      await this.driver.take(step, (frame) => this.progress.enter('play', frame));
    }
    this.played = recipe;
  }

  report({ includeClones = false, picture }: PlayOptions): Played {
    this.progress.enter('report');
    const result = this.driver.result(includeClones);
    result.notes.push(...this.loaded.notes);
    if (!picture) return { result };
    this.progress.enter('picture');
    return { result, picture: takePicture(this.loaded, picture) };
  }
}
