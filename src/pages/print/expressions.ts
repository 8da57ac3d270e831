import { isDeepStrictEqual } from 'node:util';
import { remembered } from '../../base/lazy.ts';
import type { Argument, Block as BlockInfo } from '../../blocks/index.ts';
import { prefixOf } from '../../blocks/prefixes.ts';
import {
  dataFinder,
  dataKindOf,
  definitionOf,
  literalOf,
  scriptsOf,
  shownIn,
  signatureOf,
  type Block,
  type Data,
  type DataFinder,
  type DataKind,
  type Field,
  type Input,
  type Signature,
} from '../../project/scripts/index.ts';
import { hasPlainMutation } from '../../project/scripts/foreign.ts';
import { misplacement } from '../../project/scripts/validator.ts';
import { calleesIn, callFlags, callOpcode, functionOf, inputTypes, type Position } from '../functions.ts';
import { isWord } from '../identifiers.ts';
import { BOOLEAN, kindsAssumed, Origins, TEXT, type Kinds } from '../kinds.ts';
import { SLOT } from '../inputs.ts';
import { spellMenu } from '../menus.ts';
import type { Scope } from '../scope.ts';
import { isBareNumber, isColour, LEVEL, MATH_FUNCTIONS, OPERATORS, PARAMETER_OPCODES, quote } from '../syntax.ts';
import { inlineComment } from './comments.ts';
import { literalText } from './declarations.ts';

const OPERATOR_BY_OPCODE = new Map(OPERATORS.map((operator) => [operator.opcode, operator]));
const MATH_BY_CHOICE = new Map([...MATH_FUNCTIONS].map(([name, choice]) => [choice, name]));
/** A long expression goes on in a new line at about this width. */
const WIDTH = 120;
const ATOM = LEVEL.unary + 1;

type Printed = [text: string, level: number];

const identifiersIn = remembered(
  (data: ReadonlyMap<string, Data>) => new Map([...data].map(([identifier, { kind, id }]) => [kind + id, identifier])),
);
const key = (name: string) => (isWord(name) ? name : quote(name));
const object = (entries: string[]) => (entries.length ? `{ ${entries.join(', ')} }` : '{}');
const jsonObject = (record: object) =>
  object(Object.entries(record).map(([name, value]) => `${key(name)}: ${JSON.stringify(value)}`));

const isLogic = ({ opcode }: Block) => opcode === 'operator_and' || opcode === 'operator_or';

export abstract class ExpressionPrinter {
  /** The identifiers of the parameters in reach, by opcode and name. */
  protected parameters = new Map<string, string>();
  /** The label of the custom block that the script in hand defines. */
  protected proccode: string | undefined;
  private readonly find: DataFinder;
  private readonly origins: Origins;
  private readonly kinds: Kinds;
  protected indent = '';
  /** Custom blocks that no function can define. Calls to them must keep their input ids. */
  protected readonly oddProccodes = new Set<string | undefined>();

  constructor(protected readonly scope: Scope) {
    this.find = dataFinder(scope.target, scope.stage);
    this.origins = new Origins(scope.target, scope);
    this.kinds = kindsAssumed(scope);
    for (const { blocks } of scriptsOf(scope.target)) {
      if (!functionOf(blocks[0]!)) this.oddProccodes.add(definitionOf(blocks[0]!)?.proccode);
    }
  }

  /** A stack of blocks as an arrow function. */
  protected abstract arrow(blocks: Block[]): string;

  /** The block's table entry, if the entry's form can say all that the block holds. */
  protected infoOf(block: Block): BlockInfo | undefined {
    const { table, editor, functions } = this.scope;
    const info = table.byOpcode(block.opcode);
    if (!info?.editors.includes(editor) || (info.name && functions.has(info.name))) return undefined;
    if (!hasPlainMutation(block)) return undefined;
    let known = 0;
    for (const { kind, name } of info.args) {
      const input = block.inputs[name];
      if (kind === 'field' ? !block.fields[name] : kind === 'substack' ? input?.shadow : input?.blocks[1])
        return undefined;
      if (kind === 'field' || input) known++;
    }
    return known === Object.keys(block.inputs).length + Object.keys(block.fields).length ? info : undefined;
  }

  protected isReporter(block: Block): boolean {
    return misplacement(this.scope.table.byOpcode(block.opcode)?.shape, { position: 'statement' }) === 'unused-value';
  }

  /** JavaScript joins text where Scratch adds it, and takes "0" and "false" for true. */
  protected mayBeText(input: Input | undefined): boolean {
    return (this.kindsIn(input) & TEXT) !== 0;
  }

  protected kindsIn(input: Input | undefined): number {
    const origin = this.origins.of(input, this.proccode);
    return typeof origin === 'number' ? origin : (this.kinds.get(origin) ?? 0);
  }

  /** JavaScript's `&&` and `||` give one of their sides, which is Scratch's answer only if that is true or false. */
  private givesBoolean(block: Block): boolean {
    if (!isLogic(block) || !this.infoOf(block)) return this.origins.of({ blocks: [block] }, this.proccode) === BOOLEAN;
    return [block.inputs.OPERAND1, block.inputs.OPERAND2].every(
      (it) => it?.blocks[0] && this.givesBoolean(it.blocks[0]),
    );
  }

  protected identifierOf(kind: DataKind, field: Field): string | undefined {
    const data = this.find(kind, field);
    return (
      data &&
      identifiersIn(data.global && !this.scope.target.isStage ? this.scope.globals : this.scope.data).get(
        kind + data.id,
      )
    );
  }

  /** `member` makes a missing variable a value. */
  protected data(kind: DataKind, field: Field, member = ''): string {
    return this.identifierOf(kind, field) ?? `missing(${quote(field.value)})${member}`;
  }

  private isRound({ opcode }: Block): boolean {
    return this.scope.table.byOpcode(opcode)?.shape === 'reporter';
  }

  protected expression(block: Block, position: Position = 'value', least: number = LEVEL.any): string {
    const [text, level] = this.reporter(block, position);
    const isMarked =
      position === 'condition'
        ? this.isRound(block) || this.mayBeText({ blocks: [block] })
        : isLogic(block) && !this.givesBoolean(block);
    const whole = block.comment ? inlineComment(block.comment.text) + text : text;
    if (isMarked) return `condition(${whole})`;
    return block.comment || level < least ? `(${whole})` : whole;
  }

  /** The reporter in an input, if it is of this kind and has no comment to keep. */
  protected plain(input: Input | undefined, opcode?: string): Block | undefined {
    const block = input?.blocks[0];
    return block && block.opcode === (opcode ?? block.opcode) && !block.comment && this.infoOf(block)
      ? block
      : undefined;
  }

  protected condition(input: Input | undefined, least: number = LEVEL.any): string {
    const not = this.plain(input, 'operator_not');
    if (not && !not.inputs.OPERAND) return 'true';
    if (input?.blocks[0]) return this.expression(input.blocks[0], 'condition', least);
    return input?.shadow ? this.generic(input.shadow, 'shadow') : 'null';
  }

  /** An input in which `true` would be taken for a word. */
  private held(input: Input | undefined, least: number = LEVEL.any): string {
    if (input?.blocks[0]) return this.expression(input.blocks[0], 'value', least);
    return input?.shadow ? this.generic(input.shadow, 'shadow') : 'emptySlot()';
  }

  protected value(input: Input | undefined, least: number = LEVEL.any): string {
    const literal = literalOf(shownIn(input)[0]);
    if (literal !== undefined) return literalText(literal);
    const block = this.plain(input);
    const isEmpty = block && !Object.keys(block.inputs).length;
    if (isEmpty && block.opcode === 'operator_not') return 'true';
    return isEmpty && block.opcode === 'operator_and' ? 'false' : this.held(input, least);
  }

  /** In arithmetic, in a comparison and in a slot for numbers, the compiler keeps a number as it is typed. */
  protected number(input: Input | undefined, least: number = LEVEL.any): string {
    const literal = literalOf(shownIn(input)[0]);
    return literal !== undefined && isBareNumber(literal) ? literal : this.value(input, least);
  }

  /** A side of `+`, where JavaScript would join text that Scratch reads as a number. */
  protected addend(input: Input | undefined, least: number = LEVEL.any): string {
    return this.mayBeText(input) ? `Number(${this.value(input)})` : this.number(input, least);
  }

  protected negation(input: Input | undefined): Printed {
    const inner = this.plain(input);
    const negated = inner && OPERATOR_BY_OPCODE.get(inner.opcode)?.negated;
    if (negated) return [this.binary(inner, negated, LEVEL.compare), LEVEL.compare];
    return [`!${this.condition(input, LEVEL.unary)}`, LEVEL.unary];
  }

  private binary(block: Block, symbol: string, level: number): string {
    const [left, right] = this.infoOf(block)!.args.map(({ name }, at) => {
      const input = block.inputs[name];
      const chains = at === 0 && level !== LEVEL.compare;
      if (level > LEVEL.and) return this[symbol === '+' ? 'addend' : 'number'](input, chains ? level : level + 1);
      return this.condition(input, chains && this.plain(input, block.opcode) ? level : LEVEL.compare);
    });
    return this.filled([left!, right!], ` ${symbol}`);
  }

  private filled(parts: string[], separator = ','): string {
    let [text, used] = ['', 0];
    for (const [at, part] of parts.entries()) {
      const breaks = used > WIDTH / 4 && used + part.split('\n', 1)[0]!.length > WIDTH;
      text += at ? `${separator}${breaks ? `\n${this.indent}    ` : ' '}${part}` : part;
      const end = part.lastIndexOf('\n');
      used = end >= 0 ? part.length - end : (breaks ? 0 : used) + part.length + separator.length + 1;
    }
    return text;
  }

  private reporter(block: Block, position: Position): Printed {
    const info = this.isReporter(block) ? this.infoOf(block) : undefined;
    if (!info) return [this.customCall(block, position) ?? this.generic(block), ATOM];
    const operator = OPERATOR_BY_OPCODE.get(block.opcode);
    if (operator) return [this.binary(block, operator.symbol, operator.level), operator.level];
    if (block.opcode === 'operator_not') return this.negation(block.inputs.OPERAND);
    return [this.atom(block, info) ?? this.generic(block), ATOM];
  }

  private atom(block: Block, info: BlockInfo): string | undefined {
    const { opcode, fields, inputs } = block;
    switch (opcode) {
      case 'data_variable':
        return this.data('variable', fields.VARIABLE!, '.value');
      case 'data_listcontents':
        return `${this.data('list', fields.LIST!)}.contents`;
      case PARAMETER_OPCODES.param:
      case PARAMETER_OPCODES.booleanParam: {
        const [name, form] = [fields.VALUE!.value, opcode === PARAMETER_OPCODES.param ? 'param' : 'booleanParam'];
        return this.parameters.get(`${opcode} ${name}`) ?? `${form}(${quote(name)})`;
      }
      case 'operator_mathop': {
        const name = MATH_BY_CHOICE.get(fields.OPERATOR!.value);
        return name && !this.scope.functions.has(name) ? `${name}(${this.number(inputs.NUM)})` : undefined;
      }
      case 'operator_join': {
        const parts: string[] = [];
        let last = block;
        for (let link: Block | undefined = block; link; link = this.plain(link.inputs.STRING2, opcode)) {
          parts.push(this.value((last = link).inputs.STRING1));
        }
        return `join(${this.filled([...parts, this.value(last.inputs.STRING2)])})`;
      }
      default:
        return this.call(block, info);
    }
  }

  /** `name(…)` or `items.method(…)`. `script` is what follows a hat. */
  protected call(block: Block, info: BlockInfo, script?: Block[]): string | undefined {
    if (!info.name && !info.method) return undefined;
    const args = info.args.map((argument) => this.argument(block, argument));
    if (script) args.push(this.arrow(script));
    if (info.name) return `${info.name}(${args.join(', ')})`;
    return `${args[0]}.${info.method}${info.property ? '' : `(${args.slice(1).join(', ')})`}`;
  }

  private argument(block: Block, argument: Argument): string {
    const input = block.inputs[argument.name];
    const shadow = input?.blocks.length ? undefined : input?.shadow;
    switch (argument.kind) {
      case 'substack':
        return this.arrow(input?.blocks ?? []);
      case 'boolean':
        return this.condition(input);
      case 'literal': {
        if (argument.type !== SLOT.colour) return argument.type < SLOT.colour ? this.number(input) : this.value(input);
        const colour = literalOf(shownIn(input)[0]);
        if (colour === undefined) return this.held(input);
        return isColour(colour) ? quote(colour) : `exactly(${quote(colour)})`;
      }
      case 'menu': {
        const field = shadow?.opcode === argument.shadow ? shadow.fields[argument.field] : undefined;
        return field ? spellMenu(argument, field.value, this.scope) : this.held(input);
      }
      case 'field': {
        const [field, { names }] = [block.fields[argument.name]!, argument];
        if (names === 'variable' || names === 'list') return this.data(names, field);
        const owner = shownIn(block.inputs.OBJECT)[0]?.fields.OBJECT?.value;
        return spellMenu({ ...argument, owner }, field.value, this.scope);
      }
    }
  }

  /** The name that reaches another sprite's global custom block, for a call that agrees with its definition. */
  private globalName({ proccode, argumentIds, flags }: Signature, position: Position): string | undefined {
    const { globalBlocks, functions } = this.scope;
    const [name, global] = (globalBlocks && calleesIn(globalBlocks).get(proccode)) ?? [];
    const agrees = isDeepStrictEqual([global?.argumentIds, global?.flags], [argumentIds, flags]);
    return agrees && (position === 'statement') === !flags.isreporter && !functions.has(name!) ? name : undefined;
  }

  protected customCall(block: Block, position: Position): string | undefined {
    const signature = signatureOf(block);
    if (!signature || block.opcode !== callOpcode(signature.flags)) return undefined;
    const { proccode, argumentIds, flags } = signature;
    const types = inputTypes(proccode);
    const inputs = argumentIds.map((id) => (Object.hasOwn(block.inputs, id) ? block.inputs[id] : undefined));
    const [identifier, callee] = calleesIn(this.scope.functions).get(proccode) ?? [];
    const reports = !!(flags.return ?? flags.isreporter);
    const fits =
      types.length === inputs.length &&
      inputs.every((input) => !input?.blocks[1]) &&
      (position === 'statement' || reports) &&
      !this.oddProccodes.has(proccode) &&
      (!callee || isDeepStrictEqual(callee.argumentIds, argumentIds));
    if (!fits) return undefined;
    const args = inputs.map((input, at) =>
      types[at] === 'b' ? this.condition(input) : types[at] === 'n' ? this.number(input) : this.value(input),
    );
    const isPlain =
      callee &&
      (position === 'statement' ? !reports : flags.isreporter || this.scope.editor === 'turbowarp') &&
      isDeepStrictEqual(callFlags(callee, position), flags);
    const name = isPlain ? identifier : !callee && this.globalName(signature, position);
    if (name) return `${name}(${this.filled(args)})`;
    return `call(${[quote(proccode), ...args, ...(Object.keys(flags).length ? [jsonObject(flags)] : [])].join(', ')})`;
  }

  /** The form that can say any block. */
  protected generic(block: Block, form: 'block' | 'shadow' = 'block'): string {
    const parts = [
      ...Object.entries(block.fields).map(([name, field]) => {
        const kind = dataKindOf(name);
        return `${key(name)}: field(${(kind && this.identifierOf(kind, field)) ?? quote(field.value)})`;
      }),
      ...Object.entries(block.inputs).map(([name, input]) => `${key(name)}: ${this.genericInput(block, name, input)}`),
    ];
    const { tagName, children, ...mutation } = block.mutation ?? {};
    const args = [quote(block.opcode)];
    if (parts.length || block.mutation) args.push(object(parts));
    if (block.mutation) args.push(jsonObject(Array.isArray(children) && children.length ? block.mutation : mutation));
    return `${form}(${args.join(', ')})`;
  }

  private genericInput(holder: Block, name: string, { blocks, shadow }: Input): string {
    const [first] = blocks;
    if (first) {
      if (blocks.length > 1 || name.startsWith('SUBSTACK')) return this.arrow(blocks);
      // A round reporter is given a slot to type in, unless it is marked as filling a pointed one.
      return this.expression(first, !shadow && this.isRound(first) ? 'condition' : 'value');
    }
    if (!shadow) return 'emptySlot()';
    const [fieldName, ...others] = Object.keys(shadow.fields);
    const text = (fieldName !== undefined && shadow.fields[fieldName]!.value) || '';
    if (fieldName === undefined || others.length) return this.generic(shadow, 'shadow');
    if (shadow.opcode === 'math_number' && isBareNumber(text)) return text;
    if (shadow.opcode === (isColour(text) ? 'colour_picker' : 'text')) return quote(text);
    if (shadow.opcode !== `${prefixOf(holder.opcode)}_menu_${fieldName}`) return this.generic(shadow, 'shadow');
    return `menu(${quote(fieldName)}, ${quote(text)})`;
  }
}
