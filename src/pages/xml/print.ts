import { scriptKey } from '../../project/scripts/key.ts';
import {
  dataFinder,
  dataKindOf,
  dataOf,
  makeBlock,
  scriptsOf,
  type Block,
  type Data,
  type DataFinder,
  type Field,
  type Input,
  type Script,
  type Signature,
} from '../../project/scripts/index.ts';
import { complete, positionIn, type Place } from './complete.ts';
import { declaredBy, definitionsIn, shortened } from './custom.ts';
import { escapeText } from './document.ts';
import type { Context } from './slots.ts';

const INDENT = '  ';
/** Deeper blocks stand no further in, so that the text grows no faster than the script. */
const DEEPEST_INDENT = 24;
const CLOSERS_A_LINE = 6;

type Attributes = Record<string, string | false | undefined>;

const tag = (name: string, attributes: Attributes) =>
  Object.entries(attributes).reduce(
    (text, [key, value]) => (typeof value === 'string' ? `${text} ${key}="${escapeText(value)}"` : text),
    `<${name}`,
  );

const element = (name: string, attributes: Attributes, text: string) =>
  `${tag(name, attributes)}>${escapeText(text)}</${name}>`;

function mutationElement(mutation: Record<string, unknown>): string {
  const { tagName, children = [], ...rest } = mutation;
  const isFlat =
    JSON.stringify(children) === '[]' &&
    Object.entries(rest).every(([key, value]) => typeof value === 'string' && /^(?!json$)[a-z]+$/i.test(key));
  return `${tag('mutation', isFlat ? (rest as Attributes) : { json: JSON.stringify(mutation) })}/>`;
}

class Printer {
  readonly lines: string[] = [];
  readonly used = new Set<Data>();
  private readonly find: DataFinder;
  private within?: Signature;

  constructor(private readonly context: Context) {
    this.find = dataFinder(context.scope.target, context.scope.stage);
  }

  script({ blocks, id }: Script): void {
    this.within = declaredBy(blocks[0]!);
    this.stack(blocks, 'top', 1, id);
  }

  private add(depth: number, text: string): void {
    this.lines.push(INDENT.repeat(Math.min(depth, DEEPEST_INDENT)) + text);
  }

  /** What a block says by itself, with only the types of the blocks that it holds. */
  private key(block: Block): string {
    const stub = ({ blocks, shadow }: Input) => ({
      shadow,
      blocks: blocks.slice(0, 1).map((it) => makeBlock(it.opcode)),
    });
    const inputs = Object.fromEntries(Object.entries(block.inputs).map(([name, input]) => [name, stub(input)]));
    return scriptKey({ blocks: [{ ...block, inputs }] }, this.find);
  }

  /** The block as it is usually written, if that reads back the same. */
  private plain(block: Block, place: Place): Block | undefined {
    const short = shortened(block, this.context);
    let isSound = true;
    const again = complete(short, place, this.context, () => (isSound = false));
    if (!isSound || this.key(again) !== this.key(block)) return undefined;
    if (!this.context.scope.table.byOpcode(block.opcode)) return short;
    const shown = Object.entries(short.inputs).map(([name, it]) => [
      name,
      it.blocks.length ? { blocks: it.blocks } : it,
    ]);
    const mutation = block.opcode === 'control_stop' ? undefined : short.mutation;
    return { ...short, mutation, inputs: Object.fromEntries(shown) as Block['inputs'] };
  }

  private stack(blocks: Block[], first: Place['position'], depth: number, id?: string): void {
    const last = blocks.length - 1;
    for (const [at, stored] of blocks.entries()) {
      const plain = this.plain(stored, { position: at ? 'statement' : first, hasNext: at < last, within: this.within });
      const block = plain ?? stored;
      const head = tag('block', { type: block.opcode, id: !at && id, exact: !plain && 'true' });
      this.block(`${at ? '<next>' : ''}${head}>`, block, at < last ? '' : '</block>', depth);
    }
    for (let left = last; left > 0; left -= CLOSERS_A_LINE)
      this.add(depth, '</next></block>'.repeat(Math.min(left, CLOSERS_A_LINE)));
  }

  private block(head: string, { mutation, fields, comment, inputs }: Block, tail: string, depth: number): void {
    const parts = [
      mutation && mutationElement(mutation),
      ...Object.entries(fields).map(([name, field]) => this.field(name, field)),
      comment && element('comment', {}, String(comment.text ?? '')),
    ];
    const held = Object.entries(inputs);
    this.add(depth, head + parts.join('') + (held.length ? '' : tail));
    for (const [name, input] of held) this.input(name, input, depth + 1);
    if (held.length && tail) this.add(depth, tail);
  }

  private input(name: string, { blocks, shadow }: Input, depth: number): void {
    const position = positionIn(name);
    const kind = position === 'value' ? 'value' : 'statement';
    const [open, close] = [`${tag(kind, { name })}>`, `</${kind}>`];
    if (shadow) {
      const head = `${open}${tag('shadow', { type: shadow.opcode })}>`;
      this.block(head, shadow, `</shadow>${blocks.length ? '' : close}`, depth);
    } else this.add(depth, open);
    if (!blocks.length) return;
    this.stack(blocks, position, depth + 1);
    this.add(depth, close);
  }

  private field(name: string, field: Field): string {
    const kind = dataKindOf(name);
    const data = kind && this.find(kind, field);
    if (data) this.used.add(data);
    return element('field', { name, id: kind && (data ?? field).id }, data ? data.name : field.value);
  }
}

/** Some of a target's scripts and workspace comments as block XML, with the variables and lists that they use. */
export function printXml(scripts: readonly Script[], comments: string[], around: Omit<Context, 'definitions'>): string {
  const { target, stage } = around.scope;
  const printer = new Printer({
    ...around,
    definitions: definitionsIn(scriptsOf(target).map(({ blocks }) => blocks[0]!)),
  });
  for (const script of scripts) printer.script(script);
  const used = new Set([...printer.used].map(({ kind, id, global }) => `${global} ${kind} ${id}`));
  const variables = [...new Set([stage, target])]
    .flatMap(dataOf)
    .filter(({ kind, id, global }) => used.has(`${global} ${kind} ${id}`))
    .map(({ kind, id, name, global }) =>
      element('variable', { id, type: kind === 'list' && kind, islocal: String(!global) }, name),
    );
  const head = [
    ...(variables.length ? ['<variables>', ...variables.map((line) => INDENT + line), '</variables>'] : []),
    ...comments.map((text) => element('comment', {}, text)),
  ];
  return ['<xml>', ...head.map((line) => INDENT + line), ...printer.lines, '</xml>\n'].join('\n');
}
