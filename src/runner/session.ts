// Both the worker and the browser's page run this, so it imports nothing of Node's.
import type { Editor } from '../blocks/index.ts';
import { stateDigest } from '../driver/digest.ts';
import { partOf, Reader } from '../driver/conditions/reader.ts';
import { Driver } from '../driver/driver.ts';
import type { Recipe } from '../driver/recipe.ts';
import type { Note } from '../driver/result.ts';
import { World } from '../driver/world.ts';
import type { ProjectJson } from '../project/model.ts';
import type { Stage } from '../stage/index.ts';
import type { StageView } from '../stage/view.ts';
import type { Camera } from '../vm/camera.ts';
import { Meter } from '../vm/cost/meter.ts';
import { CoverageRecorder } from '../vm/coverage.ts';
import { followScripts } from '../vm/scripts.ts';
import type { Stubs } from '../vm/stubs.ts';
import { parseProject, unloadable } from '../vm/support.ts';
import { Tracer } from '../vm/trace/tracer.ts';
import { noteWrites } from '../vm/trace/writes.ts';
import type { TurboWarp } from '../vm/turbowarp.ts';
import type { Played, Wanted } from './host.ts';
import { topBlockIds, type Progress } from './progress.ts';

/** What a search needs of a session that has not begun. */
export interface Searchable {
  driver: Driver;
  loaded: { vm: TurboWarp; notes: Note[]; stage: StageView };
}

/** One VM, paused at the end of a recipe. */
export class Session<
  Loaded extends { vm: TurboWarp; notes: Note[]; stubs?: Stubs; stage?: Stage; finish?(): Promise<Note[]> },
> {
  private meter?: Meter;

  private constructor(
    readonly loaded: Loaded,
    readonly driver: Driver,
    private readonly progress: Progress,
    public played: Recipe,
  ) {}

  /** Each session needs a copy of the project's JSON, and parsing `text` is the quickest way to one. */
  static async open<Loaded extends { vm: TurboWarp; notes: Note[]; stubs?: Stubs }>(
    text: string,
    load: (json: ProjectJson, world: World, editor: Editor) => Promise<Loaded>,
    recipe: Recipe,
    progress: Progress,
    /** For a `text` that leaves its scripts out. */
    knownTopBlockIds?: string[][],
  ): Promise<Session<Loaded>> {
    progress.enter('load');
    const json = parseProject(text);
    const scripts = knownTopBlockIds ?? topBlockIds(json);
    const world = new World();
    const loaded = await load(json, world, recipe.as ?? 'scratch').catch(unloadable);
    followScripts(loaded.vm.runtime, scripts, (number) => progress.runScript(number));
    const driver = new Driver(loaded.vm, world, recipe);
    if (loaded.stubs) loaded.stubs.frame = driver.scene.frame;
    return new Session(loaded, driver, progress, { ...recipe, steps: [] });
  }

  /** Plays the steps of `recipe` that follow those played so far. */
  async playOn(recipe: Recipe, options: Wanted, camera?: Camera): Promise<Played> {
    const { driver, progress, loaded } = this;
    const digests: number[] | undefined = options.digests ? [] : undefined;
    const recorder = options.coverage ? new CoverageRecorder(loaded.vm) : undefined;
    const tracer = options.trace && new Tracer(loaded.vm, driver.scene, options.trace);
    const writes = options.writesIn && noteWrites(loaded.vm, driver.scene, options.writesIn);
    if (loaded.stage && loaded.vm.runtime.rules?.editor === 'scratch')
      this.meter ??= new Meter(loaded.vm, loaded.stage, tracer?.ledger);
    for (const step of recipe.steps.slice(this.played.steps.length)) {
      progress.enter('play');
      const taking = driver.take(step, (frame) => {
        if (camera) progress.enter('picture');
        camera?.beforeFrame();
        progress.enter('play', frame);
        tracer?.betweenFrames();
        digests?.push(stateDigest(loaded.vm.runtime));
      });
      await taking.catch((error: unknown) => Promise.reject(tracer?.blamed(error) ?? error));
      driver.stepNotes.at(-1)?.push(...(this.meter?.takeNotes() ?? []));
    }
    this.played = recipe;
    progress.enter('report');
    tracer?.betweenFrames();
    const result = driver.result(options.includeClones ?? false);
    if (options.watch?.length)
      result.watched = options.watch.map((it) => partOf(it.source!, new Reader(driver.scene).closure(it)(), it));
    if (recipe.stubs?.length) result.stubbed = loaded.stubs?.blocks();
    result.notes.unshift(...(loaded.stubs?.notes() ?? []));
    if (loaded.finish) result.notes.push(...(await loaded.finish()));
    result.notes.push(...loaded.notes, ...(recorder?.notes() ?? []), ...(tracer?.notes() ?? []));
    if (camera) progress.enter('picture');
    camera?.atEnd();
    return {
      result,
      ...(driver.stepNotes.some(({ length }) => length) && { stepNotes: driver.stepNotes }),
      ...(digests && { digests }),
      ...(recorder && { coverage: recorder.coverage() }),
      ...(writes && { writes }),
      ...(tracer && { trace: tracer.result() }),
    };
  }
}
