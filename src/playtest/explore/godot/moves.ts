// How a search plays a Godot game: with its actions, the keys that its scripts name, and the controls that show.
import { domKey } from '../../../blocks/keys.ts';
import { isOfGame, type GodotProject } from '../../../engines/godot/project.ts';
import type { GodotGame } from '../../godot/game.ts';
import type { Frames } from '../explorable.ts';
import type { Hands } from '../hands.ts';
import type { Luck } from '../luck.ts';

export interface Clues {
  keys: string[];
  usesMouse: boolean;
  texts: string[];
  size: [number, number];
}

export interface Style {
  /** By the names of moves. */
  likings: Record<string, number>;
  keys: string[];
  /** A usual length of a move, in frames. */
  pace: number;
}

interface Player {
  game: GodotGame;
  clues: Clues;
  style: Style;
  hands: Hands;
  luck: Luck;
}

/** These end the game or change only its window. */
const SELDOM_WANTED = /quit|exit|fullscreen/i;

export function cluesOf(project: GodotProject): Clues {
  const found = (pattern: RegExp) => project.inScripts(pattern, isOfGame);
  const own = project.actions.filter((name) => !name.startsWith('ui_'));
  const builtIn = found(/["'](ui_(?:accept|select|cancel|left|right|up|down))["']/g);
  const actions = [...own, ...builtIn, ...found(/\badd_action\(\s*&?"([^"]+)"/g), 'ui_accept'];
  const keys = found(/\bKEY_(\w+)/g).flatMap((name) => domKey(name.replace('CTRL', 'control')) ?? []);
  return {
    keys: [
      ...new Set([...actions.filter((name) => !SELDOM_WANTED.test(name)).map((name) => `action:${name}`), ...keys]),
    ],
    usesMouse:
      found(/(mouse|input_event|InputEventScreen)/gi).length > 0 ||
      /InputEventMouse/.test(project.text('project.godot')) ||
      !project.isAllText,
    texts: ['hello', '1', '42', ...found(/==\s*"([^"\\\n]{1,40})"/g)],
    size: project.size,
  };
}

function* pass({ luck, style }: Player, most = 2 * style.pace): Frames {
  for (let frames = luck.between(1, most); frames > 0; frames--) yield;
}

function* click(player: Player, [x, y]: number[], on?: string): Frames {
  for (const isDown of [false, true, false]) {
    player.hands.point({ x: x!, y: y! }, isDown, on);
    yield* pass(player, 2);
  }
}

const someKey = ({ luck, style, clues }: Player) => luck.oneOf(luck.chance(0.9) ? style.keys : clues.keys)!;
const anywhere = ({ luck, clues }: Player) => clues.size.map((side) => luck.between(0, side - 1));

const MOVES: Record<string, (player: Player) => Frames> = {
  *wait(player) {
    player.hands.hold([]);
    yield* pass(player, 8 * player.style.pace);
  },
  *hold(player) {
    const { hands, luck } = player;
    const kept = [...hands.held].filter(() => luck.chance(0.4));
    hands.hold([...new Set([...kept, someKey(player)])]);
    yield* pass(player);
  },
  *tap(player) {
    const key = someKey(player);
    const others = [...player.hands.held].filter((other) => other !== key);
    player.hands.hold([...others, key]);
    yield* pass(player, 4);
    player.hands.hold(others);
    yield* pass(player);
  },
  *useControl(player) {
    const { game, luck, hands, clues } = player;
    const control = luck.weighted(game.survey!.controls, ({ name }) => (SELDOM_WANTED.test(name) ? 0.05 : 1));
    if (control) yield* click(player, control.at, control.name);
    if (control?.takesText) hands.answer(`${luck.oneOf(clues.texts)}\n`);
    yield* pass(player);
  },
  *clickAnywhere(player) {
    yield* click(player, anywhere(player));
    yield* pass(player);
  },
  *moveMouse(player) {
    const [x, y] = anywhere(player);
    player.hands.point({ x: x!, y: y! }, player.luck.chance(0.3));
    yield* pass(player);
  },
};

export function newStyle(clues: Clues, luck: Luck): Style {
  const moves = Object.keys(MOVES).filter((name) => clues.usesMouse || !/Anywhere|Mouse/.test(name));
  const favourite = luck.oneOf(moves);
  const share = 0.3 + luck.fraction();
  const keys = clues.keys.filter(() => luck.chance(share));
  return {
    likings: Object.fromEntries(moves.map((name) => [name, name === favourite ? 3 : 0.05 + luck.fraction() ** 2])),
    keys: keys.length > 0 ? keys : clues.keys,
    pace: luck.span(4, 50),
  };
}

/** Plays for ever. Controls that have just appeared are likely a menu, so it tries one of them first. */
export function* play(player: Player): Frames {
  const { game, luck, style } = player;
  let known = '';
  for (;;) {
    const showing = game.survey!.controls.map(({ name }) => name).join();
    const isNewMenu = showing !== '' && showing !== known && 'useControl' in style.likings && luck.chance(0.8);
    known = showing;
    const [name] = luck.weighted(Object.entries(style.likings), ([, liking]) => liking)!;
    yield* MOVES[isNewMenu ? 'useControl' : name]!(player);
  }
}
