import type { Clues, Test } from './job.ts';
import type { Luck } from '../luck.ts';
import { felt, MOVES, type Move } from './moves.ts';
import type { Walls } from './scene.ts';

/** One way of playing. Each attempt keeps to one, since a mix of everything seldom gets far in any direction. */
export interface Style {
  moves: { move: Move; liking: number }[];
  keys: string[];
  /** The keys that go left, right, down and up, where there are any. */
  steering: (string | undefined)[];
  /** A key that it taps while it steers, such as one that fires. */
  trigger?: string;
  clickable: number[];
  /** What it steers towards. */
  sprite?: number;
  color?: string;
  /** Numbers that the mouse's position is compared with, as at the edges of a drawn button. */
  bounds?: Test['mouse'];
  /** What it takes for walls. */
  walls: Walls;
  /** A usual length of a move, in frames. */
  pace: number;
  /** Whether the button is down while the mouse moves. */
  button: 'up' | 'down' | 'tapping';
  answering: number;
}

const STEERING = [
  ['ArrowLeft', 'ArrowRight', 'ArrowDown', 'ArrowUp'],
  ['a', 'd', 's', 'w'],
];

/** `tests` are the conditions that are worth making come out another way. */
export function newStyle(clues: Clues, tests: Test[], luck: Luck): Style {
  const moves = Object.values(MOVES).filter((move) => move.suits(clues));
  const favourite = luck.oneOf(moves);
  const keenness = luck.oneOf([1, 5, 50])!;
  const someOf = <Item>(items: Item[]) => {
    const share = luck.fraction();
    const chosen = items.filter(() => luck.chance(share));
    return chosen.length > 0 || items.length === 0 ? chosen : [luck.oneOf(items)!];
  };
  const isHeard = (key: string) => clues.keys.includes(key);
  const layout = luck.oneOf(STEERING.filter((keys) => keys.some(isHeard))) ?? STEERING[0]!;
  const others = clues.keys.filter((key) => !STEERING.flat().includes(key));
  const steering = layout.map((key) => (isHeard(key) ? key : undefined));
  // Many games jump or flap with a key that is no arrow.
  if (!steering[3] && luck.chance(0.7)) steering[3] = luck.oneOf(others);
  const test = luck.oneOf(tests.filter(({ sprites, colors }) => sprites.length + colors.length > 0));
  const sprites = test ? [test.target, ...test.sprites].filter((at) => !clues.steered.includes(at)) : [];
  const sprite = luck.oneOf(sprites.length > 0 ? sprites : (test?.sprites ?? []));
  const color = luck.oneOf(test?.colors ?? []);
  const mostOf = <Item>(items: Item[], goal?: Item) =>
    [...new Set(items)].filter((item) => item !== goal && luck.chance(0.8));
  return {
    moves: moves.map((move) => ({ move, liking: move === favourite ? keenness : luck.fraction() ** 3 })),
    keys: someOf(clues.keys),
    steering,
    trigger: luck.chance(0.6) ? luck.oneOf(luck.chance(0.7) ? others : clues.keys) : undefined,
    clickable: someOf(clues.clickable),
    sprite,
    color,
    bounds: luck.oneOf(tests.filter(({ mouse }) => mouse.x.length + mouse.y.length > 0))?.mouse,
    walls: {
      colors: mostOf(
        felt(clues).flatMap(({ colors }) => colors),
        color,
      ),
      sprites: mostOf(
        felt(clues).flatMap((one) => one.sprites),
        sprite,
      ),
    },
    pace: luck.span(2, 30),
    button: clues.usesButton ? luck.oneOf(['up', 'down', 'tapping'] as const)! : 'up',
    answering: luck.fraction(),
  };
}

export const idling = (style: Style): Style => ({ ...style, moves: [{ move: MOVES.wait!, liking: 1 }] });
