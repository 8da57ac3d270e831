// The editor's VM as a run has it. The person's sprites, clones, scripts, keys and sounds are set aside, never changed.
import type { Target } from '../../project/model.ts';
import { addCopies, copyBlocks } from './copies.ts';
import { another, type StageRenderer, type StageRuntime, type StageTarget } from './machine.ts';
import { Outlines } from './outlines.ts';
import { layersOf, swapAll, swapLayers, swapSome, type Swap } from './swap.ts';

const OWN_LAYERS = ['background', 'sprite'];
const DEVICES = ['clock', 'cloud', 'keyboard', 'mouse', 'mouseWheel', 'userData', 'video'];
/** What the editor's interface would show of a run. */
const UNHEARD = [
  'QUESTION',
  'PROJECT_RUN_START',
  'PROJECT_RUN_STOP',
  'PROJECT_CHANGED',
  'TARGETS_UPDATE',
  'MONITORS_UPDATE',
];
const OFFLINE_WAIT_MS = 10_000;

const nothing = () => {};
const offline = (value?: unknown) => new Promise((resolve) => setTimeout(() => resolve(value), OFFLINE_WAIT_MS));

/** What TurboWarp's and Gandi's block packages remember. */
const freshPackages = (): Record<string, object> => ({
  ext_scratch3_sensing: { _answer: '', _questionList: [] },
  ext_scratch3_looks: { _bubbleTimeout: null },
  ext_scratch3_sound: { waitingSounds: {} },
  ext_scratch3_control: { _counter: 0 },
});

/** Scratch keeps no hold of its block packages, so the run gets new ones. They show themselves only to `bind`. */
function renewPackages(runtime: StageRuntime): void {
  const { bind } = Function.prototype;
  Function.prototype.bind = function (this: () => unknown, owner: object, ...args: unknown[]) {
    if ('_questionList' in Object(owner)) runtime.ext_scratch3_sensing = owner;
    return bind.call(this, owner, ...args);
  };
  try {
    runtime._registerBlockPackages();
  } finally {
    Function.prototype.bind = bind;
  }
}

function copyMonitors({ _monitorState: monitors }: StageRuntime): object {
  if (!monitors.shallowClone) return monitors;
  const copy = another(monitors);
  for (const monitor of monitors.values()) copy.set(monitor.id, { ...monitor });
  return copy;
}

/** TurboWarp's pause button wraps these. In a run they would hold scripts back, and end the person's pause. */
function pastPause(runtime: StageRuntime): object {
  const clock = runtime.ioDevices.clock as { _paused?: boolean };
  const methods = ['greenFlag', 'startHats'].map((name) => {
    const [wrapped, plain] = [runtime, Object.getPrototypeOf(runtime)].map((it) => Reflect.get(it, name));
    return [name, (...args: unknown[]) => Reflect.apply(clock._paused ? plain : wrapped, runtime, args)];
  });
  return Object.fromEntries(methods);
}

const emptyRuntime = (runtime: StageRuntime) => ({
  targets: [],
  executableTargets: [],
  threads: [],
  threadMap: new Map(),
  _stageTarget: null,
  _scriptGlowsPreviousFrame: [],
  _cloneCounter: 0,
  _events: Object.create(null) as object,
  _eventsCount: 0,
  audioEngine: null,
  interpolationEnabled: false,
  sequencer: another(runtime.sequencer, runtime),
  monitorBlocks: copyBlocks(runtime.monitorBlocks, runtime),
  _monitorState: copyMonitors(runtime),
  _primitives: { ...runtime._primitives },
  ioDevices: { ...runtime.ioDevices },
  extensionStorage: structuredClone(runtime.extensionStorage),
  ...(runtime.frameLoop && {
    frameLoop: Object.assign(Object.create(runtime.frameLoop) as object, { start: nothing, stop: nothing }),
    runtimeOptions: { ...runtime.runtimeOptions },
    // It makes a compiled loop look at the clock, and only then can an endless one be ended.
    compilerOptions: { ...runtime.compilerOptions, warpTimer: true },
  }),
});

/** The pen knows its layer by an id, so the run's blank one stands in under that id. */
function blankPenLayer({ renderer, _primitives }: StageRuntime): { swaps: Swap[]; skinId?: number } {
  const find = () =>
    layersOf(renderer)
      .get('pen')
      ?.map((id) => renderer._allDrawables[id]!)
      .find(({ skin }) => skin?.drawLine);
  // The pen makes its layer on first use.
  if (!find()) _primitives.pen_clear?.({});
  const drawable = find();
  if (!drawable) return { swaps: [] };
  const { id } = drawable.skin!;
  const skinId = renderer.createPenSkin();
  if ('_penSkinId' in renderer) renderer._penSkinId = id;
  const show = () => void (drawable.skin = renderer._allSkins[id] as typeof drawable.skin);
  return { swaps: [swapSome(renderer._allSkins, { [id]: renderer._allSkins[skinId] }), show], skinId };
}

/** A run's clicks are in stage pixels, and the renderer takes those of the screen. */
function pickOnStage(renderer: StageRenderer): StageRenderer['pick'] {
  const { pick, canvas } = renderer;
  const [width, height] = renderer.getNativeSize();
  return (x, y, ...rest) =>
    pick.call(renderer, (x * canvas.clientWidth) / width, (y * canvas.clientHeight) / height, ...rest);
}

export class Understudy {
  /** Draws whichever side is on. A frame of the run draws nothing by itself. */
  readonly #draw: () => void;
  readonly #outlines: Outlines;
  readonly #runtime: StageRuntime;
  readonly #originals: StageTarget[];
  readonly #listeners: [event: string, listeners: ReturnType<StageRuntime['rawListeners']>][];
  readonly #swaps: Swap[];
  readonly #penSkinId?: number;
  readonly #pause: Swap;

  /** Pauses the editor's own loop, until `dismiss`. */
  constructor(vm: { runtime: StageRuntime }) {
    const runtime = (this.#runtime = vm.runtime);
    const { renderer, _step } = runtime;
    const { draw } = renderer;
    this.#draw = () => draw.call(Object.assign(renderer, { dirty: true }));
    this.#outlines = new Outlines(renderer);
    this.#originals = runtime.targets.filter(({ isOriginal }) => isOriginal);
    this.#listeners = runtime.eventNames().map((event) => [event, runtime.rawListeners(event)]);
    const packages = Object.entries(freshPackages()).filter(([name]) => name in runtime);
    const ownRuntime = swapAll(runtime, { ...emptyRuntime(runtime), ...pastPause(runtime), _step });
    const pen = blankPenLayer(runtime);
    this.#penSkinId = pen.skinId;
    this.#swaps = [
      // TurboWarp holds pen lines back until then.
      () => renderer._doExitDrawRegion(),
      ownRuntime,
      ...packages.map(([name, fresh]) => swapAll(Reflect.get(runtime, name) as object, fresh)),
      swapSome(vm, { emit: nothing }),
      swapSome(renderer, { draw: nothing, pick: pickOnStage(renderer) }),
      swapLayers(renderer, OWN_LAYERS),
      this.#outlines.swap,
      ...pen.swaps,
    ];
    // The loop goes on ticking, so it makes no difference who starts or stops it meanwhile.
    this.#pause = swapSome(runtime, { _step: nothing });
    this.#pause();
  }

  /** `work` must end within this task, so that nothing else in the page ever meets the run's side. */
  async onStage(work: () => Promise<void> | void): Promise<void> {
    for (const swap of this.#swaps) swap();
    try {
      await work();
    } finally {
      for (const swap of this.#swaps) swap();
    }
  }

  /** Call once, on stage and on the run's clock. */
  setUp(saved: Target[]): void {
    const runtime = this.#runtime;
    if (!runtime.ext_scratch3_sensing) renewPackages(runtime);
    // The editor's own packages were the first to listen, and any new ones take their place.
    for (const [event, listeners] of this.#listeners.filter(([event]) => !UNHEARD.includes(event)))
      for (const listener of listeners.slice(runtime.listenerCount(event))) runtime.on(event, listener);
    runtime.updateCurrentMSecs();
    const { ioDevices, _primitives } = runtime;
    for (const device of DEVICES) ioDevices[device] &&= another(ioDevices[device], runtime);
    // With no audio engine, Music wants null and these two want undefined.
    Object.assign(_primitives, { sensing_loudness: () => -1, sensing_loud: () => false });
    _primitives.translate_getTranslate &&= ({ WORDS }) => offline(WORDS);
    _primitives.text2speech_speakAndWait &&= () => offline();
    addCopies(runtime, this.#originals, saved);
    this.#outlines.begin(runtime.targets);
    // A monitor that names no sprite runs on the one that is being edited.
    runtime._editingTarget = runtime.targets[0];
  }

  /** Call on stage. A picture takes the editor's textures, so that it cannot change the run. */
  drawRun(): void {
    this.#outlines.swap();
    try {
      this.#draw();
    } finally {
      this.#outlines.swap();
    }
  }

  async dismiss(): Promise<void> {
    const { renderer } = this.#runtime;
    try {
      await this.onStage(() => {
        this.#runtime.stopAll();
        this.#outlines.free();
        const layers = layersOf(renderer);
        for (const layer of OWN_LAYERS) for (const id of layers.get(layer)!) renderer.destroyDrawable(id, layer);
      });
      if (this.#penSkinId !== undefined) renderer.destroySkin(this.#penSkinId);
    } finally {
      this.#pause();
      this.#draw();
    }
  }
}
