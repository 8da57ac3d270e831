// Everything that an expression can read or work out. None of it changes the run.
import { remembered } from '../../base/lazy.ts';
import { ARITHMETIC, MATH, OPERATORS, toNumber } from '../../pages/compile/optimise/operators.ts';
import type { Value } from '../../project/model.ts';
import { nameOf, pendingQuestion, runningScripts } from '../state.ts';
import { ABSENT, isNullish, type Memory, type StoredObject } from '../stored/read.ts';
import { COPIES } from './copies.ts';
import { itemsOf, MEMBERS } from './members.ts';
import type { Actor, Data, Scene } from './scene.ts';
import { untouched } from './untouched.ts';
import { addOrJoin, areEqual, orderOf, tidy, unquoted } from './values.ts';

const { 'e ^': exp, '10 ^': pow10, ...others } = MATH;

/** The maths blocks, by the names that pages use. */
export const MATHS: typeof MATH = { ...others, exp: exp!, pow10: pow10!, round: Math.round };

const block = (name: string) => (_: Scene, a: Value, b: Value) => OPERATORS[name]!(a, b, '');
const onNumbers = (work: (a: number, b: number) => number) => (_: Scene, a: Value, b: Value) =>
  work(toNumber(a), toNumber(b));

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

const keepers = new WeakMap<Memory, Actor>();

/** A target keeps its variables for life, so each is looked up once. */
export const memoryOf = remembered((actor: Actor): Memory => {
  const stage = actor.runtime.targets.find(({ isStage }) => isStage) as Actor;
  const found = new Map<string, Data | undefined>();
  const memory: Memory = (name, onStage, isList) => {
    const key = `${+onStage}${+isList}${name}`;
    if (!found.has(key)) found.set(key, dataOf(onStage ? stage : actor, isList ? 'list' : '', name));
    return found.get(key);
  };
  keepers.set(memory, actor);
  return memory;
});

/** Each takes the scene and then its arguments, none of which is nothing. */
export const FUNCTIONS = {
  '==': (_: Scene, a: unknown, b: unknown) => areEqual(a, b),
  '!=': (_: Scene, a: unknown, b: unknown) => !areEqual(a, b),
  '===': (_: Scene, a: unknown, b: unknown) => areEqual(a, b, true),
  '!==': (_: Scene, a: unknown, b: unknown) => !areEqual(a, b, true),
  '<': (_: Scene, a: unknown, b: unknown) => orderOf(a, b) < 0,
  '>': (_: Scene, a: unknown, b: unknown) => orderOf(a, b) > 0,
  '<=': (_: Scene, a: unknown, b: unknown) => orderOf(a, b) <= 0,
  '>=': (_: Scene, a: unknown, b: unknown) => orderOf(a, b) >= 0,
  '+': (_: Scene, a: Value, b: Value) => addOrJoin(a, b),
  '**': onNumbers((a, b) => a ** b),
  '&': onNumbers((a, b) => a & b),
  '|': onNumbers((a, b) => a | b),
  '^': onNumbers((a, b) => a ^ b),
  '<<': onNumbers((a, b) => a << b),
  '>>': onNumbers((a, b) => a >> b),
  '>>>': onNumbers((a, b) => a >>> b),
  ...(Object.fromEntries(Object.entries(ARITHMETIC).map(([symbol, name]) => [symbol, block(name)])) as Record<
    keyof typeof ARITHMETIC,
    ReturnType<typeof block>
  >),
  letterOf: block('letter_of'),
  contains: block('contains'),
  maths: (_: Scene, name: string, value: Value) => MATHS[name]!(toNumber(value)),
  /** A function of Math. An array stands for its items. */
  math: (_: Scene, name: string, ...args: unknown[]) =>
    Math[name as 'max'](...args.flatMap((it) => (itemsOf(it) ?? [it]) as Value[]).map(toNumber)),
  join: (_: Scene, ...parts: unknown[]) => parts.map(String).join(''),
  lengthOf: (_: Scene, text: unknown) => (isNullish(text) ? undefined : String(text).length),
  typeof: (_: Scene, value: unknown) => (value === ABSENT ? 'undefined' : typeof value),
  unquoted: (_: Scene, value: unknown) => unquoted(value),
  null: () => null,
  undefined: () => ABSENT,
  ...MEMBERS,
  ...COPIES,

  data: (_: Scene, owner: Actor, type: string, name: string) => dataOf(owner, type, name),
  read: (_: Scene, data: Data) => data.value,
  /** The sprite or clone whose variables hold an object. */
  keeper: (_: Scene, object: StoredObject | null) => keepers.get(object?.memory as Memory),
  remembered: ({ remembered: values }: Scene, name: string) => values.get(name),
  isShown: ({ runtime }: Scene, data: Data) =>
    [...runtime.getMonitorState().values()].some(({ id, visible }) => visible && id === data.id),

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
