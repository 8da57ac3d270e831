// Everything that an expression can read or work out. None of it changes the run.
import type { Value } from '../../project/model.ts';
import { nameOf, pendingQuestion, runningScripts } from '../state.ts';
import type { Actor, Data, Scene } from './scene.ts';
import { untouched } from './untouched.ts';
import { compare, listText, MATHS, tidy, toNumber } from './values.ts';

const lower = (value: Value) => String(value).toLowerCase();
const placeIn = (items: Value[], item: Value) => items.findIndex((other) => compare(other, item) === 0) + 1;
export const apart = (one: Actor, other: Actor): number => Math.hypot(one.x - other.x, one.y - other.y);

/** A sprite's name stands for it and all its clones. What is hidden touches nothing. */
export const showing = (actor: Actor): Actor[] =>
  (actor.isOriginal ? actor.sprite.clones : [actor]).filter(({ visible }) => visible);

const touches = ({ runtime }: Scene, actor: Actor, question: (one: Actor) => boolean) =>
  untouched(runtime.renderer, () => showing(actor).some(question));

function dataOf({ variables }: Actor, type: string, name: string): Data | undefined {
  for (const id in variables) {
    const data = variables[id]!;
    if (data.type === type && String(data.name) === name) return data as unknown as Data;
  }
  return undefined;
}

/** Each takes the scene and then its arguments, none of which is nothing. */
export const FUNCTIONS = {
  '==': (_: Scene, a: Value, b: Value) => compare(a, b) === 0,
  '!=': (_: Scene, a: Value, b: Value) => compare(a, b) !== 0,
  '<': (_: Scene, a: Value, b: Value) => compare(a, b) < 0,
  '>': (_: Scene, a: Value, b: Value) => compare(a, b) > 0,
  '<=': (_: Scene, a: Value, b: Value) => compare(a, b) <= 0,
  '>=': (_: Scene, a: Value, b: Value) => compare(a, b) >= 0,
  '+': (_: Scene, a: Value, b: Value) => toNumber(a) + toNumber(b),
  '-': (_: Scene, a: Value, b: Value) => toNumber(a) - toNumber(b),
  '*': (_: Scene, a: Value, b: Value) => toNumber(a) * toNumber(b),
  '/': (_: Scene, a: Value, b: Value) => toNumber(a) / toNumber(b),
  '%': (_: Scene, a: Value, b: Value) => {
    const rest = toNumber(a) % toNumber(b);
    return rest / toNumber(b) < 0 ? rest + toNumber(b) : rest;
  },
  maths: (_: Scene, name: string, value: Value) => MATHS[name]!(toNumber(value)),
  join: (_: Scene, ...parts: Value[]) => parts.join(''),
  letterOf: (_: Scene, at: Value, text: Value) => String(text)[Math.floor(toNumber(at)) - 1] ?? '',
  lengthOf: (_: Scene, text: Value) => String(text).length,
  contains: (_: Scene, text: Value, part: Value) => lower(text).includes(lower(part)),

  data: (_: Scene, owner: Actor, type: string, name: string) => dataOf(owner, type, name),
  read: (_: Scene, data: Data) => data.value,
  isShown: ({ runtime }: Scene, data: Data) =>
    [...runtime.getMonitorState().values()].some(({ id, visible }) => visible && id === data.id),
  length: (_: Scene, items: unknown[]) => items.length,
  item: (_: Scene, items: Value[], at: Value) =>
    items[at === 'last' ? items.length - 1 : Math.floor(toNumber(at)) - 1] ?? '',
  itemNumber: (_: Scene, items: Value[], item: Value) => placeIn(items, item),
  hasItem: (_: Scene, items: Value[], item: Value) => placeIn(items, item) > 0,
  listText: ({ runtime }: Scene, items: Value[]) => listText(items, runtime.compilerOptions?.enabled ?? false),

  stage: ({ runtime }: Scene) => runtime.targets.find(({ isStage }) => isStage),
  sprite: ({ runtime }: Scene, name: string) =>
    runtime.targets.find((target) => target.isOriginal && !target.isStage && target.getName() === name),
  clones: (_: Scene, { sprite }: Actor) => sprite.clones.filter(({ isOriginal }) => !isOriginal),
  oldest: (_: Scene, clones: Actor[]) => clones[0],
  newest: (_: Scene, clones: Actor[]) => clones.at(-1),

  x: (_: Scene, { x }: Actor) => tidy(x),
  y: (_: Scene, { y }: Actor) => tidy(y),
  direction: (_: Scene, { direction }: Actor) => direction,
  size: (_: Scene, { size }: Actor) => Math.round(size),
  visible: (_: Scene, { visible }: Actor) => visible,
  volume: (_: Scene, { volume }: Actor) => volume,
  rotationStyle: (_: Scene, { rotationStyle }: Actor) => rotationStyle,
  layer: (_: Scene, actor: Actor) => actor.getLayerOrder(),
  costume: (_: Scene, actor: Actor) => actor.getCostumes()[actor.currentCostume]?.name,
  costumeNumber: (_: Scene, { currentCostume }: Actor) => currentCostume + 1,
  effect: (_: Scene, { effects }: Actor, name: string) => effects[name],
  saying: (_: Scene, actor: Actor) => (actor.visible && actor.getCustomState('Scratch.looks')?.text) || '',
  distanceTo: (_: Scene, one: Actor, other: Actor) => apart(one, other),
  touching: (scene: Scene, actor: Actor, other: Actor) => {
    const others = showing(other).map(({ drawableID }) => drawableID);
    return touches(scene, actor, (one) => scene.runtime.renderer.isTouchingDrawables(one.drawableID, others));
  },
  touchingPlace: (scene: Scene, actor: Actor, place: '_edge_' | '_mouse_') =>
    touches(scene, actor, (one) => one.isTouchingObject(place)),
  touchingColor: (scene: Scene, actor: Actor, color: number) =>
    touches(scene, actor, (one) => one.isTouchingColor([color >> 16, (color >> 8) & 255, color & 255])),

  sent: ({ happenings }: Scene, message: string) => happenings.timesSent(message),
  played: ({ happenings, runtime }: Scene, name: string, by?: Actor) =>
    (by ? [by] : runtime.targets.filter(({ isOriginal }) => isOriginal))
      .flatMap(({ sprite }) => sprite.sounds.filter((sound) => sound.name === name))
      .reduce((times, sound) => times + happenings.timesPlayed(sound), 0),
  running: ({ runtime }: Scene, actor?: Actor) =>
    runningScripts(runtime).reduce(
      (sum, { target, count }) => sum + (!actor || target === nameOf(actor) ? count : 0),
      0,
    ),
  asking: ({ runtime }: Scene) => pendingQuestion(runtime) !== undefined,
  question: ({ runtime }: Scene) => pendingQuestion(runtime)?.text ?? '',
  answer: ({ runtime }: Scene) => runtime.ext_scratch3_sensing._answer,
  keyPressed: ({ runtime }: Scene, key: string) => runtime.ioDevices.keyboard.getKeyIsDown(key),
  mouseX: ({ runtime }: Scene) => runtime.ioDevices.mouse.getScratchX(),
  mouseY: ({ runtime }: Scene) => runtime.ioDevices.mouse.getScratchY(),
  mouseDown: ({ runtime }: Scene) => runtime.ioDevices.mouse.getIsDown(),
  timer: ({ runtime }: Scene) => runtime.ioDevices.clock.projectTimer(),
  frame: (scene: Scene) => scene.frame(),
  time: (scene: Scene) => scene.frame() / scene.frameRate,
};

export type FunctionName = keyof typeof FUNCTIONS;
