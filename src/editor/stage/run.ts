// One run in the editor's page. It is played a slice at a time, and between slices the editor is itself.
import { GandiError } from '../../base/errors.ts';
import type { Recipe } from '../../driver/recipe.ts';
import type { Note } from '../../driver/result.ts';
import type { World } from '../../driver/world.ts';
import type { ProjectJson } from '../../project/model.ts';
import type { PageOutcome, Shot } from '../../runner/browser/protocol.ts';
import type { Wanted } from '../../runner/host.ts';
import { Progress } from '../../runner/progress.ts';
import { Session } from '../../runner/session.ts';
import { Camera, type Lens } from '../../vm/camera.ts';
import type { TurboWarp } from '../../vm/turbowarp.ts';
import type { StageRuntime } from './machine.ts';
import { Understudy } from './understudy.ts';

export interface StageJob {
  recipe: Recipe;
  wanted: Wanted;
  notes: Note[];
  /** Of the whole run if `isDeadline`, or else of one frame. */
  limitMs: number;
  isDeadline: boolean;
}

const SLICE_MS = 40;
/** Scripts come by far more often than the real clock is worth reading. */
const LOOKS_PER_READING = 64;

export class StageRun {
  /** Set once the run has been played. */
  outcome?: PageOutcome;
  readonly #understudy: Understudy;
  /** An editor's page has no shared memory, and no other thread reads this. */
  readonly #progress = new Progress(new ArrayBuffer(20) as unknown as SharedArrayBuffer);
  #json?: ProjectJson;
  #since = performance.now();
  #sliceEnd = 0;
  #looks = 0;
  #resume: () => void;
  #slice?: { resolve(): void; reject(error: unknown): void };

  /** `text` is the editor's project as JSON. */
  constructor(
    private readonly vm: { runtime: StageRuntime },
    text: string,
    private readonly job: StageJob,
  ) {
    this.#understudy = new Understudy(vm);
    this.#resume = () =>
      void this.#play(text).then(
        () => this.#slice!.resolve(),
        (error: unknown) => this.#slice!.reject(error),
      );
  }

  playSlice(): Promise<void> {
    return this.#understudy.onStage(
      () =>
        new Promise((resolve, reject) => {
          this.#slice = { resolve, reject };
          this.#sliceEnd = performance.now() + SLICE_MS;
          this.#beginFrame();
          this.#resume();
        }),
    );
  }

  end = (): Promise<void> => this.#understudy.dismiss();

  async #play(text: string): Promise<void> {
    const { recipe, wanted, notes } = this.job;
    const vm = this.vm as unknown as TurboWarp;
    const load = (json: ProjectJson, world: World) =>
      world.inCharge(async () => {
        this.#understudy.setUp((this.#json = json).targets);
        return { vm, notes, world };
      });
    const session = await Session.open(text, load, recipe, this.#progress);
    this.#watch(session.loaded.world);
    const shots: Shot[] = [];
    const camera = wanted.picture && new Camera(vm.runtime, wanted.picture, this.#lens(shots));
    this.outcome = { ...(await session.playOn(recipe, wanted, camera)), shots };
  }

  #beginFrame(): void {
    if (!this.job.isDeadline) this.#since = performance.now();
  }

  /** Nothing outside can end a script that holds the page, so the limit is checked wherever a loop passes. */
  #watch(world: World): void {
    const { sequencer } = this.vm.runtime;
    const { timer, stepThread } = sequencer;
    const [readClock, timeElapsed] = [world.readClock.bind(world), timer.timeElapsed.bind(timer)];
    let inScript = false;
    sequencer.stepThread = (thread) => {
      this.#checkLimit();
      inScript = true;
      stepThread.call(sequencer, thread);
      inScript = false;
    };
    world.readClock = () => {
      if (inScript) this.#checkLimit();
      return readClock();
    };
    // A compiled loop asks whether it is stuck, which must use up none of the frame's passes.
    timer.timeElapsed = () => (inScript ? (this.#checkLimit(), 0) : timeElapsed());
    world.breather = {
      isDue: () => {
        this.#checkLimit();
        this.#beginFrame();
        return performance.now() > this.#sliceEnd;
      },
      wait: () =>
        new Promise((resolve) => {
          this.#resume = resolve;
          this.#slice!.resolve();
        }),
    };
  }

  #checkLimit(): void {
    const { limitMs, isDeadline } = this.job;
    if (++this.#looks % LOOKS_PER_READING || performance.now() - this.#since < limitMs) return;
    const where = this.#progress.where(this.#json);
    const script = where.target === undefined ? '' : `, in a script of ${JSON.stringify(where.target)}`;
    throw new GandiError(
      'E_RUNNER_TIMEOUT',
      `The run ${isDeadline ? 'passed its deadline of' : 'was held up for'} ${limitMs / 1000} s while playing frame ${where.frame ?? 0}${script}. ` +
        'Look for a loop that never ends in a custom block that runs without screen refresh, or give a longer deadline.',
      where,
    );
  }

  /** The editor's canvas has the size of its place on the screen. */
  #lens(shots: Shot[]): Lens {
    const { renderer } = this.vm.runtime;
    return {
      boxOf: (id) => renderer._allDrawables[id]!.getAABB(),
      shoot: (trimmings) => {
        const [width, height] = renderer.getNativeSize();
        const picture = Object.assign(document.createElement('canvas'), { width, height });
        this.#understudy.drawRun();
        picture.getContext('2d')!.drawImage(renderer.canvas, 0, 0, width, height);
        shots.push({ ...trimmings, png: picture.toDataURL().split(',')[1]! });
        this.#beginFrame();
      },
    };
  }
}
