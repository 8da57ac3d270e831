// Reads a loaded extension's blocks from a VM in a page. Scratch, TurboWarp and Gandi keep them alike.
import type { DescribedArgument, DescribedBlock, DescribedExtension } from '../blocks/described.ts';
import type { LiteralType, Shape } from '../blocks/types.ts';

/** A function where the choices depend on the project. */
type Choices = [label: unknown, value: unknown][] | (() => unknown);

interface Slot {
  type: string;
  name: string;
  options?: Choices;
}

/** A block as the editor's workspace defines it: `message0` has a `%1` for each of `args0`, and so on for each line. */
type Definition = { type: string } & Record<`message${number}`, string> & Record<`args${number}`, Slot[] | undefined>;

interface Declaration {
  blockType: string;
  isDynamic?: boolean;
  arguments?: Record<string, { type?: string; menu?: string; defaultValue?: unknown } | undefined>;
}

interface Loaded {
  id: string;
  name: unknown;
  blocks: { info: Declaration; json?: Definition }[];
  menus: { json: Definition }[];
}

export interface HasExtensions {
  _blockInfo: Loaded[];
}

const LITERALS = new Map<unknown, LiteralType>(Object.entries({ number: 4, angle: 8, color: 9 } as const));
const PICKERS = new Map<unknown, { shadow: string; field: string; open?: true; names?: 'costume' | 'sound' }>([
  ['note', { shadow: 'note', field: 'NOTE', open: true }],
  ['matrix', { shadow: 'matrix', field: 'MATRIX', open: true }],
  ['costume', { shadow: 'looks_costume', field: 'COSTUME', names: 'costume' }],
  ['sound', { shadow: 'sound_sounds_menu', field: 'SOUND_MENU', names: 'sound' }],
]);
const SHAPES = new Map<unknown, Shape>(
  Object.entries({ reporter: 'reporter', Boolean: 'boolean', hat: 'hat', event: 'hat' } as const),
);

/** A translated text is an object that holds the English one. */
const textOf = (value: unknown) => String(Object(value).default ?? value ?? '');

function dropdown(options: Choices | undefined, given: string) {
  if (!Array.isArray(options)) return { default: given, choices: [], open: true as const };
  const choices = options.map(([, value]) => String(value));
  return { default: given || (choices[0] ?? ''), choices };
}

function argumentOf(
  { type, name, options }: Slot,
  info: Declaration,
  extension: Loaded,
): DescribedArgument | undefined {
  const declared = info.arguments?.[name] ?? {};
  const given = textOf(declared.defaultValue);
  if (type === 'input_statement') return { kind: 'substack', name };
  if (type === 'field_dropdown') return { kind: 'field', name, ...dropdown(options, given) };
  if (type !== 'input_value') return undefined;
  const menu = extension.menus.find(({ json }) => json.args0?.[0]?.name === declared.menu)?.json;
  if (menu)
    return {
      kind: 'menu',
      name,
      shadow: menu.type,
      field: declared.menu!,
      ...dropdown(menu.args0![0]!.options, given),
    };
  if (declared.type === 'Boolean') return { kind: 'boolean', name };
  const picker = PICKERS.get(declared.type);
  if (picker) return { kind: 'menu', name, ...picker, default: given, choices: [] };
  return { kind: 'literal', name, type: LITERALS.get(declared.type) ?? 10, default: given };
}

function blockOf(info: Declaration, json: Definition, extension: Loaded): DescribedBlock {
  const args: DescribedArgument[] = [];
  const lines: string[] = [];
  for (let line = 0; `message${line}` in json; line++) {
    const mark = (_: string, place: string) => {
      const slot = json[`args${line}`]?.[Number(place) - 1];
      const argument = slot && argumentOf(slot, info, extension);
      if (argument) args.push(argument);
      return argument && argument.kind !== 'substack' ? `[${argument.name}]` : ' ';
    };
    lines.push(json[`message${line}`]!.replace(/%(\d+)/g, mark));
  }
  return {
    opcode: json.type,
    shape: SHAPES.get(info.blockType) ?? ('output' in json ? 'reporter' : 'nextStatement' in json ? 'stack' : 'cap'),
    text: lines.join(' ').replace(/\s+/g, ' ').trim(),
    args: args.toSorted((a, b) => Number(a.kind === 'substack') - Number(b.kind === 'substack')),
    ...(info.isDynamic && { changing: true }),
  };
}

/** One with no blocks, such as our own bridge, is no part of any project. */
export const loadedExtensions = ({ _blockInfo }: HasExtensions): string[] =>
  _blockInfo.filter(({ blocks }) => blocks.some(({ json }) => json)).map(({ id }) => id);

export const describeExtensions = ({ _blockInfo }: HasExtensions, ids: string[]): DescribedExtension[] =>
  _blockInfo
    .filter(({ id }) => ids.includes(id))
    .map((extension) => ({
      id: extension.id,
      title: textOf(extension.name) || extension.id,
      // Labels, buttons and dividers have no definition.
      blocks: extension.blocks.flatMap(({ info, json }) => (json ? blockOf(info, json, extension) : [])),
    }));
