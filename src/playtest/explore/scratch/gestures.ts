// The parts of which moves are made. Each is a generator, and each `yield` lets one frame pass.
import type { LoadedTarget } from '../../../vm/turbowarp.ts';
import type { Frames } from '../explorable.ts';
import type { Hands, Spot } from '../hands.ts';
import type { Clues } from './job.ts';
import type { Luck } from '../luck.ts';
import type { Scene } from './scene.ts';
import type { Style } from './style.ts';

export interface Player {
  clues: Clues;
  style: Style;
  scene: Scene;
  hands: Hands;
  luck: Luck;
  /** Tells what is left of the way to a goal. */
  noteProgress(goal: string, cost: number): void;
}

/** Nearer than this, a sprite has arrived. */
const NEAR = 4;
/** Frames without getting nearer. */
const STUCK_AFTER = 20;

export const aWhile = ({ luck, style }: Player) => luck.between(1, 2 * style.pace);
export const someKey = ({ luck, style, clues }: Player) => luck.oneOf(luck.chance(0.9) ? style.keys : clues.keys)!;

export function* pass(frames: number): Frames {
  while (frames-- > 0) yield;
}

/** A script that starts on a key runs again only when the key repeats. */
export function* keepHolding({ hands, clues, scene }: Player, keys: string[], frames: number): Frames {
  hands.hold(keys);
  while (frames-- > 0) {
    for (const { key, blockId } of clues.hats) {
      if (keys.includes(key) && !scene.runtime.threads.some(({ topBlock }) => topBlock === blockId)) hands.press(key);
    }
    yield;
  }
}

/** Picks something to head for, and gives where it is from frame to frame until it is gone. */
export function quarry({ scene, style, luck }: Player, from: Spot): () => Spot | undefined {
  const distance = ({ x, y }: LoadedTarget) => Math.hypot(x - from.x, y - from.y) || 0;
  const showing = style.sprite === undefined ? [] : scene.showing([style.sprite]);
  const target = luck.weighted(showing, (one) => (10 + distance(one)) ** -3);
  if (target) return () => (scene.shows(target) ? scene.spotOn(target) : undefined);
  const spot = (style.color && scene.spotOf(style.color)) || scene.anywhere();
  return () => spot;
}

/** Anywhere, or often between or just beside the style's bounds. */
export function placeToPoint({ scene, style: { bounds }, luck }: Player): Spot {
  const spot = scene.anywhere();
  if (!bounds || luck.chance(0.4)) return spot;
  const among = (numbers: number[], otherwise: number) => {
    const [one, other] = [luck.oneOf(numbers), luck.oneOf(numbers)];
    if (one === undefined || other === undefined) return otherwise;
    return one === other ? one + luck.between(-3, 3) : one + (other - one) * luck.fraction();
  };
  return scene.onStage({ x: among(bounds.x, spot.x), y: among(bounds.y, spot.y) });
}

/** The keys that lead along `dx` and `dy`. */
function keysFor({ style, hands, luck }: Player, dx: number, dy: number, slack = NEAR): string[] {
  const [left, right, down, up] = style.steering;
  const fires = style.trigger && !hands.held.has(style.trigger) && luck.chance(0.5);
  const keys = [
    dx < -slack && left,
    dx > slack && right,
    dy < -slack && down,
    dy > slack && up,
    fires && style.trigger,
  ];
  return [...new Set(keys.filter((key) => typeof key === 'string'))];
}

/** Leads a sprite through a maze, by keys or by the mouse, until it gets no further. */
export function* navigate(player: Player): Frames {
  const { scene, style, clues, luck, hands } = player;
  const hero = luck.oneOf(scene.showing(clues.steered));
  if (!hero) return;
  const target = luck.oneOf(scene.showing(style.sprite === undefined ? [] : [style.sprite]));
  const goal = target ? scene.spotOn(target) : style.color;
  if (!goal) return;
  const nextAfter = scene.wayFor(hero, goal, style.walls);
  const byMouse = clues.usesMouse && (!style.steering.some(Boolean) || luck.chance(0.5));
  const steps = luck.between(2, 5);
  const slack = luck.between(1, steps + 1);
  // What moves across the way may be gone in a moment.
  if (luck.chance(0.5)) yield* keepHolding(player, [], luck.span(2, 100));
  let least = Infinity;
  for (let idle = 0; idle < STUCK_AFTER && scene.shows(hero); idle++) {
    const here = scene.spotOn(hero);
    const next = nextAfter(here, byMouse ? 2 + steps : steps);
    if (next.cost < least) {
      [least, idle] = [next.cost, 0];
      player.noteProgress(`${scene.originals[0]!.currentCostume} ${target ? style.sprite : style.color}`, least);
    }
    if (byMouse) hands.point(next, style.button === 'down');
    yield* keepHolding(player, byMouse ? [] : keysFor(player, next.x - here.x, next.y - here.y, slack), 1);
  }
}

export function* steer(player: Player, sense: 1 | -1): Frames {
  const { scene, clues, luck } = player;
  const hero = luck.oneOf(scene.showing(clues.steered)) ?? scene.originals[0]!;
  const whereTo = quarry(player, hero);
  for (let frame = 2 * aWhile(player), spot; frame > 0 && (spot = whereTo()); frame--) {
    yield* keepHolding(player, keysFor(player, sense * (spot.x - hero.x), sense * (spot.y - hero.y)), 1);
  }
}

export function* click({ hands, luck }: Player, spot: Spot, on?: string): Frames {
  if (hands.mouse.isDown || luck.chance(0.2)) {
    hands.point(spot, false);
    yield;
  }
  hands.point(spot, true, on);
  yield* pass(luck.span(1, 4));
  hands.point(spot, false);
  yield;
}

export function* glide({ hands }: Player, to: Spot, frames: number, isDown: boolean): Frames {
  for (; frames > 0; frames--) {
    const { x, y } = hands.mouse;
    hands.point({ x: x + (to.x - x) / frames, y: y + (to.y - y) / frames }, isDown);
    yield;
  }
}

export function* drag(player: Player, from: Spot, on?: string): Frames {
  const { scene, hands, luck } = player;
  yield* glide(player, from, 1, false);
  hands.point(from, true, on);
  yield* pass(2);
  const to = luck.chance(0.5) ? quarry(player, from)()! : scene.anywhere();
  yield* glide(player, to, luck.span(1, 15), true);
  yield;
  yield* glide(player, to, 1, false);
  yield* pass(aWhile(player));
}

/** Each sprite is as likely as the next, however many clones it has. */
export function clickableThing({ scene, style, clues, luck }: Player): LoadedTarget | undefined {
  const sprites = luck.chance(0.8) && scene.showing(style.clickable).length ? style.clickable : clues.clickable;
  return luck.oneOf(luck.oneOf(sprites.map((at) => scene.showing([at])).filter(({ length }) => length)) ?? []);
}
