// Calls: to a block by its name, to a list's method, to a custom block, and in the generic form.
import type { AnyNode, CallExpression } from 'acorn';
import type { Block as BlockInfo } from '../../blocks/index.ts';
import { prefixOf } from '../../blocks/prefixes.ts';
import {
  dataKindOf,
  makeBlock,
  shownIn,
  type Block,
  type Field,
  type Input,
  type Signature,
} from '../../project/scripts/index.ts';
import { PROCEDURE_FLAGS } from '../../project/scripts/references.ts';
import {
  calleesIn,
  callFlags,
  callMutation,
  callOpcode,
  freshArgumentIds,
  inputTypes,
  type Position,
} from '../functions.ts';
import { isColour, MATH_FUNCTIONS, quote, stopsOthers } from '../syntax.ts';
import { argumentsOf, calleeName, entriesOf, isNull, jsonOf, literalText, numberText, stringText } from './literals.ts';
import { attempt } from './source.ts';
import { blockWith, covering, literalInput, messageField, ValueCompiler } from './values.ts';

export const NO_RETURN_VALUES =
  'Custom blocks give no value in Scratch. Set a variable in the function and read it after the call, or set "editor" to "turbowarp" or "gandi" in gandi.json.';

const GENERIC_USAGE = 'Write block("opcode", { INPUT: 1, FIELD: field("value"), MENU: menu("name", "value") }).';

function usageOf({ name, method, args, shape }: BlockInfo): string {
  const words = args.map((argument) => (argument.kind === 'substack' ? '() => { … }' : argument.name.toLowerCase()));
  if (shape === 'hat') words.push('() => { … }');
  return name ? `${name}(${words.join(', ')})` : `list.${method}(${words.slice(1).join(', ')})`;
}

export abstract class CallCompiler extends ValueCompiler {
  protected expectArguments(node: AnyNode, given: number, wanted: number, usage: string): void {
    if (given === wanted) return;
    const message = `This takes ${wanted} ${wanted === 1 ? 'input' : 'inputs'}, and was given ${given}. Write ${usage}.`;
    this.source.refuse(node, 'arguments', message);
  }

  protected unknownBlock(node: AnyNode, name: string): never {
    const { functions, table } = this.scope;
    const known = () => [
      ...functions.keys(),
      ...MATH_FUNCTIONS.keys(),
      ...table.all.flatMap((it) => (it.hidden ? [] : (it.name ?? []))),
    ];
    const guess = this.source.guess(name, known);
    const advice =
      this.scope.data.has(name) || this.scope.globals.has(name)
        ? `For the variable, write ${name} without brackets.`
        : (guess ??
          `Look it up with gandi blocks, or define it on one of this sprite's pages: function ${name}() { … }.`);
    return this.refuseName(node, name, 'unknown-block', `There is no block ${quote(name)}. ${advice}`);
  }

  protected checkPosition(node: AnyNode, { shape }: Pick<BlockInfo, 'shape'>, position: Position): void {
    const reports = shape === 'reporter' || shape === 'boolean';
    const what = this.source.excerpt(node.type === 'CallExpression' ? node.callee : node);
    if (shape === 'hat') {
      this.source.refuse(node, 'nested-hat', `${what} starts a script. Move it to the top level of the page.`);
    } else if (reports && position === 'statement') {
      this.source.refuse(
        node,
        'unused-value',
        `${what} only gives a value. Use it in a block, an if or an assignment.`,
      );
    } else if (!reports && position !== 'statement') {
      this.source.refuse(node, 'no-value', `${what} gives no value. Make it a statement of its own.`);
    }
  }

  /** A block of the table. A method's list is the first of `args`, and a hat's script is the last. */
  protected tableBlock(node: AnyNode, info: BlockInfo, args: readonly AnyNode[]): Block {
    const own = info.method ? 1 : 0;
    this.expectArguments(
      node,
      args.length - own,
      info.args.length - own + (info.shape === 'hat' ? 1 : 0),
      usageOf(info),
    );
    this.checkAvailable(node, info);
    const block = makeBlock(info.opcode);
    for (const [at, argument] of info.args.entries()) {
      const input = argument.kind !== 'field' && this.input(args[at]!, argument);
      if (input) block.inputs[argument.name] = input;
    }
    for (const [at, argument] of info.args.entries()) {
      if (argument.kind !== 'field') continue;
      const owner = shownIn(block.inputs.OBJECT)[0]?.fields.OBJECT?.value;
      block.fields[argument.name] = attempt(() => this.field(args[at]!, { ...argument, owner })) ?? { value: '' };
    }
    if (info.opcode === 'control_stop') {
      block.mutation = {
        tagName: 'mutation',
        children: [],
        hasnext: String(stopsOthers(block.fields.STOP_OPTION!.value)),
      };
    }
    return block;
  }

  private checkAvailable(node: AnyNode, { name, editors, only }: BlockInfo): void {
    const { editor, target } = this.scope;
    if (!editors.includes(editor)) {
      const message = `This project is for ${editor}, which has no ${name} block. Do without it, or set "editor" to "${editors[0]}" in gandi.json.`;
      this.source.report('error', node, 'other-editor', message);
    }
    if (only === 'sprite' && target.isStage) {
      const message = `${name} is a block for sprites, and this is the stage's page. Move it to a page under sprites/.`;
      this.source.report('warning', node, 'sprite-only', message);
    }
  }

  protected functionCall(node: CallExpression, identifier: string, callee: Signature, position: Position): Block {
    if (callee.flags.isreporter) this.checkPosition(node, { shape: 'reporter' }, position);
    else if (position !== 'statement' && this.scope.editor !== 'turbowarp') {
      const message =
        this.scope.editor === 'scratch' ? NO_RETURN_VALUES : `${identifier} gives no value. End it with return value.`;
      this.source.refuse(node, 'no-value', message);
    }
    const usage = `${identifier}(${callee.argumentNames.join(', ')})`;
    return this.customCall(node, node.arguments, { ...callee, flags: callFlags(callee, position) }, usage);
  }

  /** `call("jump %s", 10)`, with the call's flags in an object at the end. */
  protected explicitCall(node: CallExpression, position: Position): Block {
    const [first, ...args] = node.arguments;
    const proccode = stringText(first) ?? this.source.refuse(node, 'arguments', 'Write call("jump %s", 10).');
    const last = args.at(-1)?.type === 'ObjectExpression' ? args.pop() : undefined;
    const given = (last ? jsonOf(last, this.source) : {}) as Record<string, unknown>;
    const flags = Object.fromEntries(
      PROCEDURE_FLAGS.flatMap((flag) => (given[flag] ? [[flag, String(given[flag])]] : [])),
    );
    if (!flags.return && !flags.isreporter) this.checkPosition(node, { shape: 'stack' }, position);
    const [, callee] = calleesIn(this.scope.functions).get(proccode) ?? [];
    // TurboWarp's debugger blocks begin with a zero-width space.
    if (!callee && !flags.isglobal && !proccode.startsWith('\u200b')) {
      const message = `The custom block ${quote(proccode)} has no definition here, so this call does nothing. Define it or remove the call.`;
      this.source.report('warning', node, 'missing-definition', message);
    }
    const argumentIds = this.scope.argumentIds?.get(proccode) ?? freshArgumentIds(inputTypes(proccode).length);
    const signature = { proccode, argumentIds, argumentNames: [], warp: false, ...callee, flags };
    return this.customCall(node, args, signature, 'one for each %s, %n and %b');
  }

  private customCall(node: AnyNode, args: readonly AnyNode[], signature: Signature, usage: string): Block {
    const types = inputTypes(signature.proccode);
    this.expectArguments(node, args.length, types.length, usage);
    const inputs = args.map((argument, at) => {
      const input = types[at] === 'b' ? this.condition(argument) : this.value(argument, types[at] === 'n' ? 4 : 10);
      return [signature.argumentIds[at]!, input] as const;
    });
    return { ...blockWith(callOpcode(signature.flags), Object.fromEntries(inputs)), mutation: callMutation(signature) };
  }

  protected generic(node: AnyNode): Block {
    const [first, parts, mutation, ...more] = (node as CallExpression).arguments;
    const opcode = stringText(first);
    if (!opcode || more.length || [parts, mutation].some((it) => it && it.type !== 'ObjectExpression')) {
      return this.source.refuse(node, 'arguments', GENERIC_USAGE);
    }
    const block = makeBlock(opcode);
    for (const [name, value] of parts?.type === 'ObjectExpression' ? entriesOf(parts, this.source) : []) {
      attempt(() => {
        if (name === '__proto__')
          this.source.refuse(value, 'arguments', 'No block has an input of this name. Remove it.');
        const [field] = argumentsOf(value, 'field') ?? [];
        const input = !field && this.genericInput(value, opcode);
        if (field) block.fields[name] = this.genericField(field, name);
        else if (input) block.inputs[name] = input;
      });
    }
    if (mutation) block.mutation = { tagName: 'mutation', children: [], ...(jsonOf(mutation, this.source) as object) };
    return block;
  }

  private genericField(node: AnyNode, name: string): Field {
    const [kind, value] = [dataKindOf(name), literalText(node)];
    if (value === undefined)
      return kind ? this.dataField(node, kind) : this.source.refuse(node, 'arguments', GENERIC_USAGE);
    return name === 'BROADCAST_OPTION' ? messageField(value, this.scope.stage) : { value };
  }

  private genericInput(node: AnyNode, opcode: string): Input | undefined {
    if (node.type === 'ArrowFunctionExpression') return this.input(node, { kind: 'substack', name: '' });
    const [condition] = argumentsOf(node, 'condition') ?? [];
    if (condition) return this.condition(condition);
    const menu = argumentsOf(node, 'menu')?.map(literalText);
    if (menu) {
      const [name, value] = menu;
      if (!name || value === undefined) return this.source.refuse(node, 'arguments', GENERIC_USAGE);
      return { blocks: [], shadow: makeBlock(`${prefixOf(opcode)}_menu_${name}`, {}, { [name]: { value } }) };
    }
    const text = literalText(node);
    if (text !== undefined) return literalInput(numberText(node) ? 4 : isColour(text) ? 9 : 10, text);
    if (isNull(node) || calleeName(node) === 'shadow') return this.value(node);
    const reporter = this.reporter(node, 'value');
    return this.scope.table.byOpcode(reporter.opcode)?.shape === 'reporter'
      ? covering(reporter, 10)
      : { blocks: [reporter] };
  }
}
