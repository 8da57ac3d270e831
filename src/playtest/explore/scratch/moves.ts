// What the player can do, and which projects each move suits.
import { slidersOf } from '../../../driver/input/sliders.ts';
import { pendingQuestion } from '../../../driver/state.ts';
import type { Frames } from '../explorable.ts';
import { thinkOfAnswer } from './answers.ts';
import {
  aWhile,
  click,
  clickableThing,
  drag,
  glide,
  keepHolding,
  navigate,
  pass,
  placeToPoint,
  quarry,
  someKey,
  steer,
  type Player,
} from './gestures.ts';
import type { Clues } from './job.ts';

export interface Move {
  suits(clues: Clues): boolean;
  play(player: Player): Frames;
}

/** The tests in which a steered sprite feels for something. */
export const felt = ({ tests, steered }: Clues) =>
  tests.filter(({ target, sprites, colors }) => steered.includes(target) && sprites.length + colors.length > 0);

const hasKeys = ({ keys }: Clues) => keys.length > 0;

export const MOVES: Record<string, Move> = {
  wait: {
    suits: () => true,
    *play(player) {
      if (player.luck.chance(0.7)) player.hands.hold([]);
      yield* pass(aWhile(player) * player.luck.span(1, 6));
    },
  },
  chord: {
    suits: hasKeys,
    play(player) {
      const keys = Array.from({ length: player.luck.span(1, 3) }, () => someKey(player));
      return keepHolding(player, [...new Set(keys)], aWhile(player));
    },
  },
  /** Changes one key and keeps the rest down, as in a running jump. */
  toggle: {
    suits: hasKeys,
    play(player) {
      const key = someKey(player);
      const held = [...player.hands.held];
      const keys = held.includes(key) ? held.filter((other) => other !== key) : [...held.slice(-2), key];
      return keepHolding(player, keys, aWhile(player));
    },
  },
  tap: {
    suits: hasKeys,
    *play(player) {
      const key = someKey(player);
      const others = [...player.hands.held].filter((other) => other !== key && player.luck.chance(0.8));
      yield* keepHolding(player, [...others, key], player.luck.span(1, 3));
      yield* keepHolding(player, others, aWhile(player));
    },
  },
  chase: { suits: (clues) => hasKeys(clues) && clues.steered.length > 0, play: (player) => steer(player, 1) },
  flee: { suits: (clues) => hasKeys(clues) && clues.steered.length > 0, play: (player) => steer(player, -1) },
  navigate: { suits: (clues) => felt(clues).length > 0, play: navigate },
  clickSprite: {
    suits: ({ clickable }) => clickable.length > 0,
    *play(player) {
      const target = clickableThing(player);
      if (target) yield* click(player, player.scene.spotOn(target, player.luck.fraction()), target.getName());
      yield* pass(aWhile(player) - 1);
    },
  },
  clickAnywhere: {
    suits: ({ usesButton }) => usesButton,
    *play(player) {
      yield* click(player, player.luck.chance(0.3) ? quarry(player, player.hands.mouse)()! : placeToPoint(player));
      yield* pass(aWhile(player) - 1);
    },
  },
  drag: {
    suits: ({ usesButton, usesMouse }) => usesButton && usesMouse,
    *play(player) {
      const { scene, luck } = player;
      const target = clickableThing(player);
      yield* drag(player, target && luck.chance(0.7) ? scene.spotOn(target, 0.5) : scene.anywhere(), target?.getName());
    },
  },
  carry: {
    suits: ({ draggable }) => draggable.length > 0,
    *play(player) {
      const { scene, clues, luck } = player;
      const target = luck.oneOf(scene.showing(clues.draggable));
      if (target) yield* drag(player, scene.spotOn(target, luck.fraction()), target.getName());
    },
  },
  slide: {
    suits: ({ hasSliders }) => hasSliders,
    *play(player) {
      const { scene, hands, luck } = player;
      const slider = luck.oneOf(slidersOf(scene.runtime).filter(({ visible }) => visible));
      if (!slider) return;
      const { label, min, max, isWhole } = slider;
      const steps = isWhole ? 1 : 100;
      const share = luck.chance(0.3) ? luck.between(0, 1) : luck.fraction();
      const value = Math.round(steps * (min + share * (max - min))) / steps;
      if (value >= min && value <= max) hands.slide(label, value);
      yield* pass(aWhile(player));
    },
  },
  wander: {
    suits: ({ usesMouse }) => usesMouse,
    *play(player) {
      const { scene, hands, luck, style, clues } = player;
      // A sprite that follows the mouse through a maze needs it close by.
      const near = luck.oneOf(scene.showing(clues.steered)) ?? hands.mouse;
      const [reach, angle] = [luck.span(10, 120), 2 * Math.PI * luck.fraction()];
      const nearby = scene.onStage({ x: near.x + reach * Math.cos(angle), y: near.y + reach * Math.sin(angle) });
      yield* glide(player, luck.chance(0.6) ? nearby : placeToPoint(player), luck.span(1, 4), style.button === 'down');
      yield* pass(aWhile(player));
    },
  },
  follow: {
    suits: ({ usesMouse }) => usesMouse,
    *play(player) {
      const { hands, style, luck } = player;
      const whereTo = quarry(player, hands.mouse);
      for (let frame = 2 * aWhile(player), spot; frame > 0 && (spot = whereTo()); frame--) {
        hands.point(spot, style.button === 'tapping' ? luck.chance(0.5) : style.button === 'down');
        if (style.trigger) hands.hold(luck.chance(0.5) ? [style.trigger] : []);
        yield;
      }
    },
  },
};

/** Plays for ever. */
export function* play(player: Player): Frames {
  const { scene, style, clues, hands, luck } = player;
  const answerIfAsked = () => {
    if (pendingQuestion(scene.runtime) && luck.chance(0.5))
      hands.answer(thinkOfAnswer(scene, clues, luck, luck.chance(0.7) ? style.answering : luck.fraction()));
  };
  for (;;) {
    const move = luck.weighted(style.moves, ({ liking }) => liking)!.move.play(player);
    let frames = 0;
    while (!move.next().done || frames === 0) {
      answerIfAsked();
      frames++;
      yield;
    }
  }
}
