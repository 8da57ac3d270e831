// What "gandi/text" may be asked to draw, and which of that a sprite has no costume for.
import { quote } from '../../pages/syntax.ts';
import { COLOR_ADVICE, isColor } from '../../project/media/color.ts';
import { ASCII, BOX, DEFAULT_COLOR, glyphName, lettersIn, WIDTHS } from '../../project/media/glyphs.ts';
import type { Project, Target } from '../../project/model.ts';
import { literalOf, walk } from '../../project/scripts/index.ts';
import { ContentsFinder, type Slot } from '../contents.ts';
import { warning, type Finding } from '../finding.ts';
import { fixedIn, running } from '../uses.ts';

/** The kit chooses a colour by this name, and a letter by the shorter one. */
const [COLOR_START, LETTER_START] = ['glyph ! ', 'glyph '];
const SHOWN_LETTERS = 40;

const switches = (target: Target) => running(target, 'looks_switchcostumeto');

const drawsText = (target: Target) => switches(target).some(({ block }) => fixedIn(block, 'COSTUME') === BOX);

/** The switches to a name that is joined from `start` and more. */
const switchesFrom = (target: Target, start: string): Slot[] =>
  switches(target).flatMap(({ hat, block }) => {
    let isFound = false;
    walk([block], (it) => void (isFound ||= literalOf(it) === start));
    return isFound ? { target, hat, block, input: 'COSTUME' } : [];
  });

export interface Needs {
  letters: string[];
  colors: string[];
  /** Given as colours, and none. */
  badColors: string[];
}

export function glyphNeeds(project: Project, target: Target): Needs {
  const finder = new ContentsFinder(project);
  const colors = switchesFrom(target, COLOR_START);
  const texts = finder.textsIn(switchesFrom(target, LETTER_START));
  return {
    // A control character, such as a tab, has no picture.
    letters: lettersIn([...ASCII, ...texts]).filter((letter) => !/\p{C}/u.test(letter)),
    colors: [...new Set([DEFAULT_COLOR, ...finder.textsIn(colors)])].filter(isColor),
    // A list may hold other things beside colours.
    badColors: finder
      .textsIn(colors, { inLists: false })
      .filter((it) => !isColor(it) && ![COLOR_START, '', '0', 'undefined', 'null'].includes(it)),
  };
}

function faultsOf(project: Project, target: Target): string[] {
  const { letters, colors, badColors } = glyphNeeds(project, target);
  const names = target.costumes.map(({ name }) => String(name));
  const call = `gandi costume --target ${quote(target.name)} --glyphs`;
  const has = new Set(names);
  const lacks = (letter: string, color: string) => !has.has(glyphName({ letter, color }));
  const noLetters = letters.filter(
    (letter) => lacks(letter, DEFAULT_COLOR) && !(ASCII.includes(letter) && !has.has(BOX)),
  );
  const noColors = colors.filter((color) => letters.some((it) => lacks(it, color) && !lacks(it, DEFAULT_COLOR)));
  const shown = noLetters.slice(0, SHOWN_LETTERS).join('') + (noLetters.length > SHOWN_LETTERS ? '…' : '');
  const lacking = [
    !has.has(BOX) && 'English letters and digits',
    shown && quote(shown),
    noColors.length > 0 && `text in ${noColors.join(' or ')}`,
  ].filter(Boolean);
  const orChange = shown && ' (if that finds no font for a character, change the text)';
  const isInOrder = (color: string) => {
    const first = names.indexOf(glyphName({ letter: ASCII[0]!, color }));
    return ASCII.every((letter, at) => names[first + at] === glyphName({ letter, color }));
  };
  const isWhole = names[names.indexOf(BOX) + 1]?.startsWith(WIDTHS) && colors.every(isInOrder);
  return [
    ...badColors.map((it) => `Text cannot have the color ${quote(it)}. ${COLOR_ADVICE}`),
    ...(lacking.length
      ? [`${target.name} draws text, and has no glyphs for ${lacking.join(', or for ')}. Add them: ${call}${orChange}`]
      : isWhole
        ? []
        : [`The glyphs of ${target.name} are out of order, so their widths are wrong. Fix that: ${call}`]),
  ];
}

export const missingGlyphs = (project: Project): Finding[] =>
  project.json.targets
    .filter(drawsText)
    .flatMap((target) =>
      faultsOf(project, target).map((message) => warning('missing-glyph', { target, file: 'main.js' }, message)),
    );
