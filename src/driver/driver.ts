import { Befores } from './conditions/befores.ts';
import { Checks } from './conditions/checks.ts';
import { Director } from './conditions/director.ts';
import { Happenings } from './conditions/happenings.ts';
import type { Scene, SceneRuntime } from './conditions/scene.ts';
import { Halts } from './halts.ts';
import { Controls } from './input/controls.ts';
import { StepLog } from './log.ts';
import { THREAD_STATUS, type Machine, type VmRuntime, type VmTarget, type VmThread } from './machine.ts';
import { PassBudget } from './passes.ts';
import type { InputEvent, PlayStep, Recipe, Step } from './recipe.ts';
import type { Note, RunResult } from './result.ts';
import { SilentSoundBank } from './sounds.ts';
import { bubbles, cloneCounts, pendingQuestion, runningScripts, targetState } from './state.ts';
import { Stops } from './stops.ts';
import type { World } from './world.ts';

/** How far settled promises travel between two frames. It is part of what defines a run. */
const PROMISE_HOPS = 5;

export const waitsOnPromise = (thread: VmThread): boolean => thread.status === THREAD_STATUS.waitingOnPromise;

/** An extension may change it during a run. */
const frameRateIn = (runtime: VmRuntime) => runtime.frameLoop?.framerate || 30;

/** Leaves nothing in flight, so that it makes no difference how soon the next frame comes. */
async function settle(): Promise<void> {
  for (let hop = 0; hop < 2 * PROMISE_HOPS; hop++) await null;
}

/** At its limit, the VM makes no clone and tells nobody. */
function watchCloning({ targets }: VmRuntime, onRefusal: (target: VmTarget) => void): void {
  const { makeClone } = targets[0]!;
  function watched(this: VmTarget) {
    const clone = makeClone.call(this);
    if (clone) clone.makeClone = watched;
    else if (!this.isStage) onRefusal(this);
    return clone;
  }
  for (const target of targets) target.makeClone = watched;
}

/** Called before each frame of a step, and before that frame's input. */
export type FrameHook = (frame: number) => void;

/** Steps a VM that has a project loaded and whose own frame loop is not running. */
export class Driver {
  /** What conditions read: `new Reader(driver.scene)`. */
  readonly scene: Scene;
  /** One list for each play step that has ended. */
  readonly stepNotes: Note[][] = [];
  private readonly frameRate: number;
  private readonly ticks: number;
  private readonly budget: PassBudget;
  private readonly checks = new Checks();
  private readonly halts: Halts;
  private readonly stops: Stops;
  private readonly controls: Controls;
  private director?: Director;
  private log = new StepLog();
  private totalFrames = 0;

  constructor(
    private readonly vm: Machine,
    private readonly world: World,
    { seed, ticks, username }: Omit<Recipe, 'steps'>,
  ) {
    const { runtime } = vm;
    this.ticks = ticks;
    this.frameRate = frameRateIn(runtime);
    runtime.currentStepTime = 1000 / this.frameRate;
    runtime.sequencer.timer = this.budget = new PassBudget(runtime, ticks);
    this.halts = new Halts(runtime);
    this.stops = new Stops(runtime, () => this.totalFrames);
    this.controls = new Controls(vm, this.frameRate);
    world.seed(seed);
    if (username !== undefined) vm.postIOData('userData', { username });

    // Clone and bubble ids are random. Off the seeded stream, an added `say` cannot change a game's luck.
    const sayListeners = runtime.listeners('SAY');
    runtime.removeAllListeners('SAY');
    for (const listener of sayListeners) runtime.on('SAY', world.unseeded(listener));
    runtime.on('SAY', (_target: VmTarget, _kind: string, text: unknown) => {
      if (text !== '') this.log.say(String(text));
    });
    const happenings = new Happenings(runtime as SceneRuntime);
    this.scene = {
      runtime: runtime as SceneRuntime,
      happenings,
      befores: new Befores(),
      remembered: new Map(),
      frameRate: this.frameRate,
      frame: () => this.totalFrames,
      mouse() {
        const { mouse } = this.runtime.ioDevices;
        return { x: mouse.getScratchX(), y: mouse.getScratchY(), isDown: mouse.getIsDown() };
      },
    };
    for (const { sprite } of runtime.targets) {
      sprite.createClone = world.unseeded(sprite.createClone.bind(sprite));
      sprite.soundBank = new SilentSoundBank(sprite, world, (target, sound) => {
        this.log.play(target, sound);
        happenings.play(sound);
      });
      sprite.sounds.forEach((sound, index) => (sound.soundId ??= index));
    }
    watchCloning(runtime, (target) => this.log.refuseClone(target, runtime));
  }

  take(step: Step, beforeFrame: FrameHook): Promise<void> {
    return this.world.inCharge(async () => {
      if (this.checks.halted) return;
      if (step.kind === 'stop') this.vm.stopAll();
      else await this.play(step, beforeFrame);
      await settle();
    });
  }

  result(includeClones: boolean): RunResult {
    const { runtime } = this.vm;
    const { log } = this;
    const question = pendingQuestion(runtime);
    const directed = this.director?.report();
    const checks = this.checks.verdicts();
    return {
      frames: log.frame,
      totalFrames: this.totalFrames,
      frameRate: this.frameRate,
      stageSize: this.stageSize(),
      said: log.said,
      targets: runtime.targets.filter((target) => includeClones || target.isOriginal).map(targetState),
      clones: cloneCounts(runtime),
      bubbles: bubbles(runtime),
      sounds: log.sounds(),
      ...(question && { question }),
      running: runningScripts(runtime),
      ...this.stops.report(),
      ...directed,
      ...(checks.length > 0 && { checks }),
      notes: [...(this.stepNotes.at(-1) ?? [])],
    };
  }

  private async play(step: PlayStep, beforeFrame: FrameHook): Promise<void> {
    const { greenFlag, frames, input } = step;
    const { vm, world, budget } = this;
    const { runtime } = vm;
    const log = (this.log = new StepLog());
    const events = input.toSorted((a, b) => a.frame - b.frame);
    let next = 0;
    const applyInput = () => {
      while (next < events.length && events[next]!.frame <= log.frame) this.apply(events[next++]!);
    };

    this.controls.isRaw = step.rawInput ?? false;
    if (greenFlag) vm.greenFlag();
    const director = (this.director = new Director(step, this.scene, this.checks));
    while (log.frame < frames && !director.isOver) {
      if (world.breather?.isDue()) {
        await settle();
        await world.breathe();
      }
      beforeFrame(log.frame);
      const reacted = director.eventsAt(log.frame);
      applyInput();
      for (const event of reacted) this.apply(event);
      this.controls.beforeFrame();
      world.fireDueTimers();
      if (runtime.threads.some(waitsOnPromise)) for (let hop = 0; hop < PROMISE_HOPS; hop++) await null;
      runtime._step();
      this.halts.check(log.frame);
      if (budget.cutWorkShort()) log.outOfPasses.add(log.frame);
      // Browsers cut a timer's interval to whole milliseconds, so this makes waits last as long as in live play.
      world.advance(Math.floor((runtime.currentStepTime = 1000 / frameRateIn(runtime))));
      log.frame++;
      this.totalFrames++;
      director.afterFrame(log.frame);
    }
    for (const event of director.end(log.frame, events.slice(next))) this.apply(event);
    this.stepNotes.push([...log.notes(this.ticks), ...director.report().notes, ...this.frameRateNotes()]);
  }

  private frameRateNotes(): Note[] {
    const rate = frameRateIn(this.vm.runtime);
    if (rate === this.frameRate) return [];
    const message = `The game has changed its frame rate to ${rate}. Its own clock follows that, but the seconds that you give and read count ${this.frameRate} frames each.`;
    return [{ kind: 'frame-rate', message }];
  }

  apply(event: InputEvent): void {
    this.controls.apply(event, this.log);
  }

  private stageSize(): [number, number] {
    const size = this.vm.runtime.renderer.getNativeSize();
    return [size[0]!, size[1]!];
  }
}
