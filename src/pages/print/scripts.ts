import { remembered } from '../../base/lazy.ts';
import { RETURN_INPUT } from '../../blocks/index.ts';
import {
  dataKindOf,
  definitionOf,
  literalOf,
  makeBlock,
  shownIn,
  walk,
  type Block,
  type Script,
  type Signature,
} from '../../project/scripts/index.ts';
import { isCall } from '../../project/scripts/references.ts';
import { misplacement } from '../../project/scripts/validator.ts';
import {
  gandiDirective,
  inputTypes,
  labelOf,
  parameterOpcode,
  PLAIN_RETURN,
  plainProccode,
  WITHOUT_REFRESH,
} from '../functions.ts';
import { chooseIdentifiers } from '../identifiers.ts';
import { readingOf } from '../kinds.ts';
import { isBareNumber, quote } from '../syntax.ts';
import { vocabularyOf } from '../vocabulary.ts';
import { commentLines } from './comments.ts';
import { ExpressionPrinter } from './expressions.ts';

const INDENT = '  ';
const ONE_LINE_WIDTH = 90;

/** A script's text as it was last printed, and all else that the text depended on. */
const printed = remembered((_script: Script) => ({ key: '', text: '' }));

export class ScriptPrinter extends ExpressionPrinter {
  private readonly vocabulary = vocabularyOf(this.scope, ...this.oddProccodes);
  private within: Signature | undefined;
  /** How many arrow functions stand around the block in hand, within its script or function. */
  private arrows = 0;
  /** The blocks of the function in hand that are printed as `return`. */
  private returns = new Set<Block>();

  /** `identifier` names a script that is a function. */
  script(script: Script, identifier?: string): string {
    const key = `${this.vocabulary} ${identifier}`;
    const last = printed(script);
    if (last.key !== key) Object.assign(last, { key, text: this.afresh(script, identifier) });
    return last.text;
  }

  /** What a script that was written by hand may rest on and a printed one does not, as `a + b` does for a join. */
  assumptions({ blocks }: Script): string {
    const readings: number[] = [];
    this.proccode = definitionOf(blocks[0]!)?.proccode;
    walk(blocks, ({ opcode, inputs }) => {
      if (!/^operator_(join|equals|and|or|length)$/.test(opcode)) return;
      for (const name of Object.keys(inputs).sort()) readings.push(readingOf(this.kindsIn(inputs[name])));
    });
    return readings.join();
  }

  private afresh({ blocks }: Script, identifier?: string): string {
    const [first, rest] = [blocks[0]!, blocks.slice(1)];
    this.parameters = new Map();
    this.proccode = definitionOf(first)?.proccode;
    this.arrows = identifier === undefined ? -1 : 0;
    this.within = identifier === undefined ? undefined : this.scope.functions.get(identifier);
    if (this.within) return this.commented(first, this.function(identifier!, this.within, rest));
    const info = this.infoOf(first);
    const hat = info?.shape === 'hat' && this.call(first, info, rest);
    if (hat) return this.commented(first, `${hat};`);
    if (!rest.length && this.isReporter(first)) return `loose(${this.expression(first)});`;
    const shape = this.scope.table.byOpcode(first.opcode)?.shape ?? 'hat';
    return `${shape === 'hat' ? 'script' : 'loose'}(${this.arrow(blocks)});`;
  }

  private function(identifier: string, signature: Signature, body: Block[]): string {
    const { proccode, argumentNames, warp, flags } = signature;
    const used = new Set<string | undefined>();
    walk(body, ({ fields }) => {
      for (const name in fields) if (dataKindOf(name)) used.add(this.identifierOf(dataKindOf(name)!, fields[name]!));
    });
    const wishes = argumentNames.map((name) => ({ name, noun: 'Input' }));
    const names = chooseIdentifiers(wishes, (name) => used.has(name));
    inputTypes(proccode).forEach((type, at) =>
      this.parameters.set(`${parameterOpcode(type)} ${argumentNames[at]}`, names[at]!),
    );
    const isPlain =
      proccode === plainProccode(identifier, names.length) && names.every((it, at) => it === argumentNames[at]);
    this.returns = new Set();
    const lines = this.lines(body);
    const directives = [
      !isPlain && `define ${labelOf(signature)}`,
      warp && WITHOUT_REFRESH,
      gandiDirective(flags),
      this.returns.size > 0 && !(warp && this.givesValue(body)) && PLAIN_RETURN,
    ];
    const head = directives.flatMap((text) => (text ? `${INDENT}${quote(text)};\n` : []));
    return `function ${identifier}(${names.join(', ')}) ${this.braced(head.join('') + lines)}`;
  }

  /** Whether every way out of the function is a `return`, and not all of them just hand on a call. */
  private givesValue(body: Block[]): boolean {
    const ends = (blocks: Block[] = []): boolean => {
      const last = blocks.at(-1);
      if (!last || this.returns.has(last)) return !!last;
      const { SUBSTACK, SUBSTACK2 } = last.inputs;
      if (!this.infoOf(last)) return false;
      return last.opcode === 'control_if_else'
        ? ends(SUBSTACK?.blocks) && ends(SUBSTACK2?.blocks)
        : last.opcode === 'control_forever';
    };
    const isOwn = ({ inputs }: Block) => !Object.values(inputs)[0]!.blocks.some(isCall);
    return ends(body) && [...this.returns].some(isOwn);
  }

  protected arrow(blocks: Block[]): string {
    this.arrows++;
    const body = this.body(blocks);
    this.arrows--;
    return `() => ${body}`;
  }

  private body(blocks: Block[] = []): string {
    return this.braced(this.lines(blocks));
  }

  private braced(lines: string): string {
    return lines ? `{\n${lines}${this.indent}}` : '{}';
  }

  private lines(blocks: Block[]): string {
    const outer = this.indent;
    this.indent += INDENT;
    let text = '';
    for (let at = 0; at < blocks.length; at++) {
      text += `${this.indent}${this.commented(blocks[at]!, this.statement(blocks[at]!, at === blocks.length - 1))}\n`;
    }
    this.indent = outer;
    return text;
  }

  private commented({ comment }: Block, text: string): string {
    return comment ? [...commentLines(comment.text), text].join(`\n${this.indent}`) : text;
  }

  private statement(block: Block, isLast: boolean): string {
    const info = this.infoOf(block);
    const fits =
      info && !misplacement(info.shape, { position: 'statement', hasNext: !isLast }, block.fields.STOP_OPTION?.value);
    const control = fits && this.control(block);
    if (control) return control;
    const simple = (isLast && this.return(block)) || (fits && (this.assignment(block) ?? this.call(block, info)));
    return `${simple || (this.customCall(block, 'statement') ?? this.generic(block))};`;
  }

  private control({ opcode, inputs: { CONDITION, SUBSTACK, SUBSTACK2 } }: Block): string | undefined {
    switch (opcode) {
      case 'control_forever':
        return `while (true) ${this.body(SUBSTACK?.blocks)}`;
      case 'control_repeat_until': {
        const not = this.plain(CONDITION, 'operator_not');
        const cancels = not && not.inputs.OPERAND?.blocks[0]?.opcode !== 'operator_not';
        const test = cancels ? this.condition(not.inputs.OPERAND) : this.negation(CONDITION)[0];
        return `while (${test}) ${this.body(SUBSTACK?.blocks)}`;
      }
      case 'control_if': {
        const [head, body] = [`if (${this.condition(CONDITION)})`, this.body(SUBSTACK?.blocks)];
        const only = SUBSTACK?.blocks.length === 1 && /^\{\n *(?! |if )(.*;)\n *\}$/.exec(body)?.[1];
        return `${head} ${only && this.indent.length + head.length + only.length < ONE_LINE_WIDTH ? only : body}`;
      }
      case 'control_if_else': {
        const next = SUBSTACK2?.blocks.length === 1 ? this.plain(SUBSTACK2) : undefined;
        const head = `if (${this.condition(CONDITION)}) ${this.body(SUBSTACK?.blocks)} else`;
        if (next?.opcode === 'control_if_else') return `${head} ${this.control(next)}`;
        if (next?.opcode !== 'control_if') return `${head} ${this.body(SUBSTACK2?.blocks)}`;
        return `${head} if (${this.condition(next.inputs.CONDITION)}) ${this.body(next.inputs.SUBSTACK?.blocks)}`;
      }
      default:
        return undefined;
    }
  }

  private assignment({ opcode, fields, inputs: { VALUE } }: Block): string | undefined {
    if (opcode !== 'data_setvariableto' && opcode !== 'data_changevariableby') return undefined;
    const name = this.data('variable', fields.VARIABLE!, '.value');
    if (opcode === 'data_setvariableto') return `${name} = ${this.value(VALUE)}`;
    const literal = literalOf(shownIn(VALUE)[0]);
    if (literal?.startsWith('-') && isBareNumber(literal)) return `${name} -= ${literal.slice(1)}`;
    const { NUM1, NUM2 } = this.plain(VALUE, 'operator_subtract')?.inputs ?? {};
    const subtracts = literalOf(shownIn(NUM1)[0]) === '0' && NUM2?.blocks.length;
    let calls = false;
    walk(shownIn(VALUE), (it) => void (calls ||= it.opcode.startsWith('procedures_call')));
    if (subtracts && !calls) return `${name} -= ${this.value(NUM2)}`;
    const joins = this.mayBeText({ blocks: [makeBlock('data_variable', {}, fields)] });
    return joins || calls ? `changeVariable(${name}, ${this.number(VALUE)})` : `${name} += ${this.addend(VALUE)}`;
  }

  /** In an arrow function, `return` would end only that turn. */
  private return(block: Block): string | undefined {
    const [{ opcode, inputs, fields, mutation }, { editor }] = [block, this.scope];
    if (opcode !== 'procedures_return' || editor === 'scratch' || mutation || this.arrows > 0) return undefined;
    if (editor === 'gandi' && this.within && !gandiDirective(this.within.flags)) return undefined;
    const input = inputs[RETURN_INPUT[editor]];
    const fits = input && input.blocks.length < 2 && Object.keys({ ...inputs, ...fields }).length === 1;
    if (!fits) return undefined;
    this.returns.add(block);
    return `return ${this.value(input)}`;
  }
}
