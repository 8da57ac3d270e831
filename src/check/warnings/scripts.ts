// Likely bugs that show within one script.
import { remembered } from '../../base/lazy.ts';
import { quote } from '../../pages/syntax.ts';
import type { Target } from '../../project/model.ts';
import { definitionOf, type Block } from '../../project/scripts/index.ts';
import { warning, type Finding } from '../finding.ts';
import { fixedIn, holdersOf, isLoop, placeOf, running, type Use } from '../uses.ts';

/** TurboWarp and other players answer parameters with these names themselves. */
const PLAYER_QUESTION = /^(is .*\?|last key pressed)$/i;

function strayParameters(target: Target): Finding[] {
  const named = new Map<Block, Set<string>>();
  return running(target, 'argument_reporter_string_number', 'argument_reporter_boolean').flatMap((use) => {
    const name = use.block.fields.VALUE?.value ?? '';
    const known = named.get(use.hat) ?? named.set(use.hat, new Set(definitionOf(use.hat)?.argumentNames)).get(use.hat)!;
    if (known.has(name) || PLAYER_QUESTION.test(name)) return [];
    known.add(name);
    const message = `This script has no parameter ${quote(name)}, so it counts as 0. Use one of its own, or a variable.`;
    return warning('stray-parameter', placeOf(target, use), message);
  });
}

function foreversInLoops(target: Target): Finding[] {
  const message =
    'This forever loop never ends, so the loop around it never repeats. Remove one of the two loops, or give this one its own script.';
  return running(target, 'control_forever')
    .filter((use) => holdersOf(use).some(isLoop))
    .map((use) => warning('forever-in-loop', placeOf(target, use), message));
}

const CHANGING = [
  'sensing_keypressed',
  'sensing_mousedown',
  'sensing_touchingobject',
  'sensing_touchingcolor',
  'sensing_coloristouchingcolor',
];

const TAKES_TIME = /wait|glide|forsecs|untildone|^procedures_|^control_(?!if)/;

const mayTakeTime = ({ opcode, inputs }: Block): boolean =>
  TAKES_TIME.test(opcode) || Object.values(inputs).some(({ blocks }) => blocks.some(mayTakeTime));

/** How many blocks at the top of a stack run in the same moment. */
const atOnce = remembered((stack: readonly Block[]) => {
  const first = stack.findIndex(mayTakeTime);
  return first < 0 ? stack.length : first;
});

const isInstant = (stack: readonly Block[]) => atOnce(stack) === stack.length;

/** Whether a test is made at the very moment of the green flag, and never again. */
function isMadeOnce(use: Use): boolean {
  const holders = holdersOf(use);
  return (
    use.hat.opcode === 'event_whenflagclicked' &&
    holders.some(({ block }) => block.opcode.startsWith('control_if')) &&
    holders.every(({ block, stack, at }) => !TAKES_TIME.test(block.opcode) && at <= atOnce(stack))
  );
}

function testsOutsideLoops(target: Target): Finding[] {
  const message = 'This is tested once, at the green flag, and never again. Put it inside while (true) { … }.';
  const firsts = new Map(
    running(target, ...CHANGING)
      .filter(isMadeOnce)
      .reverse()
      .map((use) => [use.hat, use]),
  );
  return [...firsts.values()].map((use) => warning('test-outside-loop', placeOf(target, use), message));
}

const STEERING = /^((up|down|left|right) arrow|[wasd])$/i;
const STEP_INPUTS = { motion_changexby: 'DX', motion_changeyby: 'DY', motion_movesteps: 'STEPS' };
/** A longer step is a move on a grid, which is meant to be one for each press. */
const SMOOTH_STEP = 15;

function keyHatMovement(target: Target): Finding[] {
  const steps = Object.entries(STEP_INPUTS).flatMap(([opcode, input]) =>
    running(target, opcode).filter(
      (use) =>
        use.hat.opcode === 'event_whenkeypressed' &&
        STEERING.test(use.hat.fields.KEY_OPTION?.value ?? '') &&
        Math.abs(Number(fixedIn(use.block, input))) <= SMOOTH_STEP &&
        isInstant((holdersOf(use).at(-1) ?? use).stack),
    ),
  );
  const message =
    'Moving in onKey stutters, because a held key pauses before it repeats. Test keyPressed(…) inside while (true) { … }.';
  return steps.slice(0, 1).map((use) => warning('key-hat-movement', placeOf(target, use), message));
}

export const scriptWarnings = (target: Target): Finding[] =>
  [strayParameters, foreversInLoops, testsOutsideLoops, keyHatMovement].flatMap((rule) => rule(target));
