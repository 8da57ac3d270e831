// A page cut into rows, each a script's lines beside its blocks in the terms of the scratchblocks library.
import { blockByOpcode, pageSpelling, type Argument } from '../../blocks/index.ts';
import type { CompiledScript, Item } from '../../pages/compile/emit/page.ts';
import { literalOf, shownIn, type Block } from '../../project/scripts/index.ts';
import { CHINESE_CHOICES } from './chinese-choices.ts';

type Language = 'en' | 'zh';

export interface Drawn {
  shape: string;
  category: string;
  parts: Part[];
  line?: number;
}

/** Words, an icon, a slot, a block in a slot, or the stack in a mouth. */
export type Part = string | { icon: string } | { slot: string; value: string } | Drawn | Drawn[];

export interface Row {
  /** The number of its first line. */
  from: number;
  lines: string[];
  /** Its script, function or method, and then the loops that were cut out of that. */
  scripts: Drawn[][];
}

const CATEGORIES: Record<string, string> = { lists: 'list', videoSensing: 'video', tw: 'extension' };
const ICONS: Record<string, [icon: string, words: RegExp]> = {
  event_whenflagclicked: ['greenFlag', /green flag|绿旗/],
  motion_turnright: ['turnRight', /right|(?<=右转)/],
  motion_turnleft: ['turnLeft', /left|(?<=左转)/],
};
const LOOPS = /^control_(forever|repeat|repeat_until|while|for_each)$/;

const wordsIn = (text: string): Part[] => (text.trim() ? [text.trim()] : []);
const listIn = (json: unknown): string[] => (typeof json === 'string' ? (JSON.parse(json) as string[]) : []);

function drawScript(script: Block[], lineOf: (block: Block) => number | undefined, language: Language): Drawn[] {
  const drawStack = (stack: Block[]) => stack.map(draw);

  function choice(argument: Argument | undefined, value: string): string {
    if (!argument || !('choices' in argument)) return value;
    const spelling = pageSpelling(argument, value) ?? (argument.names === 'key' ? value : undefined);
    return spelling === undefined ? value : (language === 'zh' && CHINESE_CHOICES.get(spelling)) || spelling;
  }

  function slot(block: Block, name: string, argument?: Argument): Part {
    const field = block.fields[name];
    if (field) return { slot: 'dropdown', value: choice(argument, field.value) };
    const [held] = shownIn(block.inputs[name]);
    if (!held) return { slot: argument?.kind === 'boolean' ? 'boolean' : 'string', value: '' };
    const literal = literalOf(held);
    if (literal !== undefined)
      return {
        slot: held.opcode === 'colour_picker' && /^#[\da-f]+$/i.test(literal) ? 'color' : 'string',
        value: literal,
      };
    if (block.inputs[name]!.blocks.length) return draw(held);
    return { slot: 'number-dropdown', value: choice(argument, Object.values(held.fields)[0]?.value ?? '') };
  }

  /** A custom block's words, with `fill` for each of its inputs. */
  function signature({ mutation }: Block, fill: (at: number, isBoolean: boolean) => Part): Part[] {
    let at = 0;
    return String(mutation?.proccode ?? '')
      .split(/(%[sbn])/)
      .flatMap((piece, index) => (index % 2 ? [fill(at++, piece === '%b')] : wordsIn(piece)));
  }

  function partsOf(block: Block): Part[] {
    const { opcode, fields, inputs, mutation } = block;
    const known = blockByOpcode(opcode);
    if (/^(data_variable|data_listcontents|argument_reporter_)/.test(opcode))
      return [Object.values(fields)[0]?.value ?? ''];
    if (opcode.startsWith('procedures_call')) {
      const ids = listIn(mutation?.argumentids);
      return signature(block, (at, isBoolean) =>
        slot(block, ids[at]!, isBoolean ? { kind: 'boolean', name: '' } : undefined),
      );
    }
    const [prototype] = shownIn(inputs.custom_block);
    if (known && prototype) {
      const names = listIn(prototype.mutation?.argumentnames);
      const parts = signature(prototype, (at, isBoolean) => ({
        shape: isBoolean ? 'boolean' : 'reporter',
        category: 'custom-arg',
        parts: [names[at] ?? ''],
      }));
      return [known.text[language], { shape: 'outline', category: 'custom', parts }];
    }
    const isMouth = (name: string) => name.startsWith('SUBSTACK');
    const mouth = (name: string) => drawStack(inputs[name]?.blocks ?? []);
    if (!known) {
      const names = [...Object.keys(fields), ...Object.keys(inputs)];
      return [
        opcode,
        ...names.filter((name) => !isMouth(name)).map((name) => slot(block, name)),
        ...names.filter(isMouth).map(mouth),
      ];
    }
    const [icon, itsWords] = ICONS[opcode] ?? [];
    const text = itsWords ? known.text[language].replace(itsWords, '[ICON]') : known.text[language];
    const parts = text.split(/\[(\w+)\]/).flatMap((piece, index): Part[] => {
      if (index % 2 === 0) return wordsIn(piece);
      return [
        icon && piece === 'ICON'
          ? { icon }
          : slot(
              block,
              piece,
              known.args.find(({ name }) => name === piece),
            ),
      ];
    });
    if (opcode === 'control_if_else') {
      const [then, otherwise] = String(parts.pop()).split(' ');
      return [...parts, then!, mouth('SUBSTACK'), otherwise!, mouth('SUBSTACK2')];
    }
    const mouths = known.args.filter(({ kind }) => kind === 'substack').map(({ name }) => mouth(name));
    return [...parts, ...mouths, ...(LOOPS.test(opcode) ? [{ icon: 'loopArrow' }] : [])];
  }

  function draw(block: Block): Drawn {
    const { shape = 'stack', category = 'extension' } = blockByOpcode(block.opcode) ?? {};
    const parts = partsOf(block);
    const goesOn = block.fields.STOP_OPTION?.value.startsWith('other');
    const wrapping = shape === 'cap' ? 'c-block cap' : 'c-block';
    return {
      shape:
        block.opcode === 'procedures_definition'
          ? 'define-hat'
          : parts.some(Array.isArray)
            ? wrapping
            : goesOn
              ? 'stack'
              : shape,
      category: CATEGORIES[category] ?? category,
      parts: parts.length ? parts.map(asValue) : [''],
      line: lineOf(block),
    };
  }

  return drawStack(script);
}

/** A custom block that returns, or an extension's block, shows that it reports only by standing in a slot. */
const asValue = (part: Part): Part =>
  typeof part === 'object' && 'shape' in part && part.shape === 'stack' ? { ...part, shape: 'reporter' } : part;

/** `extras` are the scripts that are no item of a page. Each is drawn beside the lines that it was made from. */
export function rowsOf(file: string, text: string, items: Item[], extras: CompiledScript[], language: Language): Row[] {
  const lines = text.trimEnd().split(/\r?\n/);
  const lineAt = (offset: number) =>
    text
      .replace(/^\ufeff|\r(?=\n)/g, '')
      .slice(0, offset)
      .split('\n').length;
  const drawn = ({ script, lines: written }: CompiledScript) => {
    const lineOf = (block: Block) => (written.get(block)?.file === file ? written.get(block)!.line : undefined);
    return drawScript(script.blocks, lineOf, language);
  };
  const rows = new Map<number, Drawn[][]>([[1, []]]);
  for (const item of items) {
    if (item.kind === 'script') rows.set(item.firstLine, [drawn(item)]);
    else if (item.kind === 'definition' && [...rows.values()].at(-1)!.length)
      rows.set(lineAt(item.start), rows.get(lineAt(item.start)) ?? []);
  }
  const firstOf = ({ script, lines: written }: CompiledScript) => written.get(script.blocks[0]!);
  // A function that is copied for each of its calls is drawn once.
  const own = new Map(
    extras
      .toReversed()
      .flatMap((it) => (firstOf(it)?.file === file ? [[it.starts?.get(it.script.blocks[0]!), it] as const] : [])),
  );
  for (const extra of [...own.values()].sort(
    (a, b) => +!!a.isPart - +!!b.isPart || firstOf(a)!.line - firstOf(b)!.line,
  )) {
    const { line } = firstOf(extra)!;
    if (extra.isPart) rows.get(Math.max(...[...rows.keys()].filter((from) => from <= line)))!.push(drawn(extra));
    else if (!rows.get(line)?.length) rows.set(line, [drawn(extra)]);
  }
  const withoutGap = (some: string[]) => some.slice(0, some.findLastIndex(Boolean) + 1);
  const starts = [...rows.keys()].sort((a, b) => a - b);
  return starts
    .map((from, at) => ({
      from,
      scripts: rows.get(from)!,
      lines: withoutGap(lines.slice(from - 1, (starts[at + 1] ?? Infinity) - 1)),
    }))
    .filter((row) => row.scripts.length || row.lines.length);
}
