// TypeScript declarations for the blocks and the forms of pages.
import type { Argument, Block, Editor, NameKind } from '../../blocks/index.ts';
import { usageOf } from '../../blocks/usage.ts';
import { isIdentifier } from '../../pages/identifiers.ts';
import { kindOfReporter, NUMBER } from '../../pages/kinds.ts';
import { MATH_FUNCTIONS } from '../../pages/syntax.ts';

/** The types that each target's own declarations define. */
export const NAME_TYPES = {
  sprite: 'SpriteName',
  costume: 'CostumeName',
  backdrop: 'BackdropName',
  sound: 'SoundName',
  key: 'KeyName',
  message: 'MessageName',
  property: 'VariableName',
} as const satisfies Partial<Record<NameKind, string>>;

export const docComment = (...lines: string[]): string =>
  `/**\n${lines.map((line) => ` * ${line.replaceAll('*/', '*\u200b/').replace(/\s*\n\s*/g, ' ')}\n`).join('')} */\n`;

export const unionOf = (texts: Iterable<string>): string =>
  [...new Set(texts)].map((text) => JSON.stringify(text)).join(' | ') || 'never';

function typeOf(argument: Argument): string {
  if (argument.kind === 'literal') return argument.type < 9 ? 'number' : argument.type === 9 ? 'string' : 'Value';
  if (!('choices' in argument)) return argument.kind === 'boolean' ? 'boolean' : '() => void';
  const { choices, names } = argument;
  if (names === 'variable') return 'Value';
  const named = NAME_TYPES[names as keyof typeof NAME_TYPES];
  const types = [choices.length > 0 && unionOf(choices.map(({ page }) => page)), named];
  return [...types.filter(Boolean), ...(argument.kind === 'menu' || !types.some(Boolean) ? ['Other'] : [])].join(' | ');
}

function signatureOf({ opcode, shape, args, method, property }: Block): string {
  const taken = new Set(['script']);
  const parameters = args.slice(method ? 1 : 0).map((argument, at) => {
    const word = argument.name.toLowerCase().replace(/_?(menu|option|input)$/, '');
    const name = isIdentifier(word) && !taken.has(word) ? word : `input${at + 1}`;
    taken.add(name);
    return `${name}: ${typeOf(argument)}`;
  });
  const isNumber =
    opcode !== 'sensing_of' && !method?.match(/^item$/) && !args.some(({ name }) => name === 'NUMBER_NAME');
  const reported = kindOfReporter(opcode) !== NUMBER ? 'string' : isNumber ? 'number' : 'any';
  const result = shape === 'boolean' ? 'boolean' : shape === 'reporter' ? reported : 'void';
  return `${property ? '' : `(${[...parameters, ...(shape === 'hat' ? ['script: () => void'] : [])].join(', ')})`}: ${result};\n`;
}

const helpOf = (block: Block) =>
  docComment(
    block.text.en,
    '',
    block.text.zh,
    ...(block.only ? ['', `Only for ${block.only === 'stage' ? 'the stage' : 'sprites'}.`] : []),
    ...(block.method && block.args.some(({ name }) => name === 'INDEX') ? ['', 'It counts from 1.'] : []),
    '',
    `\`${usageOf(block)}\``,
  );

const FORMS = `type Value = string | number | boolean;
/** Any text or number. Written so that the known names are still offered. */
type Other = (string & {}) | number;
/** A variable that has this name in the editor. */
declare function variable<T = any>(name: string, value?: T): T;
/** A list that has this name in the editor. */
declare function list<T = any>(name: string, items?: T[]): T[];
/** A cloud variable. In a run it acts as an ordinary one. */
declare function cloud(name: string, value?: number): number;
/** The change block, for a variable that may hold text. */
declare function changeVariable(variable: Value, by: Value): void;
/** A value that is stored as it stands, unchecked. */
declare function exactly(text: string): any;
/** Something that the project names but lacks. */
declare function missing(name: string): any;
/** A round reporter in a pointed slot. */
declare function condition(value: unknown): boolean;
/** Blocks with no hat, which never run. */
declare function loose(blocks: unknown): void;
/** Any block, by its opcode and unchecked. */
declare function block(opcode: string, inputs?: object, mutation?: object): any;
`;

export function blockDeclarations(all: readonly Block[], editor: Editor): string {
  const blocks = all.filter(({ editors }) => editors.includes(editor));
  const functions = blocks.filter(({ name }) => name);
  const methods = blocks.filter(({ method }) => method && method !== 'length');
  return [
    FORMS,
    ...functions.map((it) => `${helpOf(it)}declare function ${it.name}${signatureOf(it)}`),
    ...[...MATH_FUNCTIONS].map(
      ([name, choice]) =>
        `${docComment(`${choice} of a number${/sin|cos|tan/.test(name) ? ', in degrees' : ''}`)}declare function ${name}(number: number): number;\n`,
    ),
    `interface Array<T> {\n${methods.map((it) => `${helpOf(it)}${it.method}${signatureOf(it)}`).join('')}}\n`,
  ].join('');
}
