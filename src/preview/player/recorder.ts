// Plays on the driver's clock and seed, a frame at a time in real time, and keeps the input.
import type { Editor } from '../../blocks/index.ts';
import { domKey } from '../../blocks/keys.ts';
import { Driver } from '../../driver/driver.ts';
import { slidersOf } from '../../driver/input/sliders.ts';
import type { Machine } from '../../driver/machine.ts';
import { DEFAULT_TICKS, type InputEvent } from '../../driver/recipe.ts';
import { World } from '../../driver/world.ts';
import type { ProjectJson } from '../../project/model.ts';
import { drawUnnoticed, fitToStage, loadInPlayer, type Files } from '../../runner/browser/scaffolding.ts';
import { InputQueue } from './input-queue.ts';
import type { Recording } from './messages.ts';
import { livePlayer, type Controls, type LivePlayer } from './player.ts';
import { MOST_SECONDS, newSeed } from './recordings.ts';

type Posted = { key?: string; x?: number; y?: number; isDown?: boolean; deltaY?: number };
type SoundBank = Record<'playSound' | 'stop' | 'stopAllSounds', (...args: unknown[]) => unknown>;

/** Turns what the player would hand to the VM into events of a recipe. Gives the VM for the driver to use. */
function divertInput(player: LivePlayer, queue: InputQueue): Machine {
  const { vm } = player;
  const postIOData = vm.postIOData.bind(vm);
  vm.postIOData = (device, data) => {
    const { key = '', x = 0, y = 0, isDown, deltaY } = data as Posted;
    const name = domKey(key);
    if (device === 'keyboard' && name) queue.add({ key: name, isDown: isDown! });
    if (device === 'mouse')
      queue.add({ x: Math.round(x - player.width / 2), y: Math.round(player.height / 2 - y), isDown });
    if (device === 'mouseWheel' && deltaY) queue.add({ wheel: deltaY < 0 ? 'up' : 'down' });
  };
  const divertSlider = (event: Event) => {
    const slider = slidersOf(vm.runtime).find(({ id }) => player._monitors.get(id)?.slider === event.target);
    if (!slider) return;
    event.stopPropagation();
    queue.add({ slider: slider.label, value: (event.target as HTMLInputElement).valueAsNumber });
  };
  addEventListener('input', divertSlider, { capture: true });
  const ask = player.ask.bind(player);
  player.ask = (question) => new Promise(() => void ask(question).then((answer) => queue.add({ answer })));
  // The driver drags.
  player._startDragging = () => {};
  return { runtime: vm.runtime, greenFlag: () => vm.greenFlag(), stopAll: () => vm.stopAll(), postIOData };
}

/** The driver's silent sounds decide the timing. The real ones follow them between frames, off the run's clock and luck. */
function echo(silent: SoundBank, real: SoundBank | undefined, due: (() => unknown)[]): void {
  for (const method of ['playSound', 'stop', 'stopAllSounds'] as const) {
    const own = silent[method].bind(silent);
    silent[method] = (...args) => (due.push(() => real?.[method](...args)), own(...args));
  }
}

export async function recorder(
  json: ProjectJson,
  files: Files,
  editor: Editor,
  onStart: (ending: Promise<Recording>) => void,
): Promise<Controls> {
  const [world, queue, seed] = [new World(), new InputQueue(), newSeed()];
  const player = livePlayer();
  const loaded = await loadInPlayer(json, { files, world, editor, player: fitToStage(player) });
  const sprites = player.vm.runtime.targets.map(({ sprite }) => sprite);
  const banks = sprites.map(({ soundBank }) => soundBank as SoundBank | undefined);
  const driver = new Driver(divertInput(player, queue), world, { seed, ticks: DEFAULT_TICKS });
  const sounds: (() => unknown)[] = [];
  sprites.forEach(({ soundBank }, at) => echo(soundBank as SoundBank, banks[at], sounds));
  let isStopped = false;

  async function play(): Promise<Recording> {
    const { frameRate } = driver.scene;
    const input: InputEvent[] = [];
    let [frames, due] = [0, performance.now()];
    do {
      const events = queue.take();
      const at = (frame: number) => events.map((event) => ({ frame, ...event }));
      input.push(...at(frames));
      await driver.take({ kind: 'play', greenFlag: frames++ === 0, frames: 1, input: at(0) }, () => {});
      drawUnnoticed(loaded);
      for (const sound of sounds.splice(0)) sound();
      due = Math.max(due + 1000 / frameRate, performance.now());
      await new Promise((wake) => setTimeout(wake, due - performance.now()));
    } while (!isStopped && frames < MOST_SECONDS * frameRate);
    for (const bank of banks) bank?.stopAllSounds();
    return { play: { seed, frames, input }, seen: driver.result(false) };
  }
  return { player, go: () => onStart(play()), stop: () => void (isStopped = true) };
}
