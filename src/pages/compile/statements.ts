import type {
  AnyNode,
  AssignmentExpression,
  CallExpression,
  ForStatement,
  FunctionDeclaration,
  ReturnStatement,
} from 'acorn';
import { makeBlock, type Block, type Field, type Input, type Signature } from '../../project/scripts/index.ts';
import { definitionBlock, inputTypes, parameterOpcode } from '../functions.ts';
import { OPERATORS, stopsOthers } from '../syntax.ts';
import { adviceFor } from './advice.ts';
import { NO_RETURN_VALUES } from './calls.ts';
import { ExpressionCompiler, not } from './expressions.ts';
import { booleanOf, calleeName, literalText } from './literals.ts';
import { attempt } from './source.ts';
import { blockWith, covering, literalInput } from './values.ts';

const mouth = (blocks: Block[]): Input | undefined => (blocks.length ? { blocks } : undefined);

const isArrow = (node: AnyNode) => node.type === 'ArrowFunctionExpression' || node.type === 'FunctionExpression';

export class ScriptCompiler extends ExpressionCompiler {
  /** How many arrow functions, other than the script's own, stand around the statement in hand. */
  private arrows = 0;

  /** The blocks of a top-level statement. */
  script(node: AnyNode): Block[] {
    this.parameters = new Map();
    const call = node.type === 'ExpressionStatement' ? node.expression : undefined;
    const name = calleeName(call);
    if (name === undefined) {
      if (!/^(Expression|If|While|For|Block)Statement$/.test(node.type))
        this.source.refuse(node, 'unsupported', adviceFor(node));
      return this.outsideScript(node);
    }
    const args = (call as CallExpression).arguments;
    if (name === 'loose' || name === 'script') {
      this.expectArguments(node, args.length, 1, `${name}(() => { … })`);
      return this.anchored(node, isArrow(args[0]!) ? this.body(args[0]!) : [this.reporter(args[0]!, 'value')]);
    }
    const info = this.scope.table.byName(name);
    if (this.scope.functions.has(name) || (info && info.shape !== 'hat')) return this.outsideScript(node);
    const hat = attempt(() => (info ? this.tableBlock(node, info, args) : this.unknownBlock(node, name)));
    const body = hat || args.some(isArrow) ? this.body(args.findLast(isArrow) ?? args.at(-1)!) : [];
    return hat ? this.anchored(node, [hat, ...body]) : [];
  }

  function(node: FunctionDeclaration, signature: Signature): Block[] {
    const types = inputTypes(signature.proccode);
    this.parameters = new Map(
      node.params.map((param, at) => [
        param.type === 'Identifier' ? param.name : '',
        { opcode: parameterOpcode(types[at]), name: signature.argumentNames[at]! },
      ]),
    );
    const body = node.body.body.filter((statement) => !('directive' in statement));
    return this.anchored(node, [definitionBlock(signature), ...this.stack(body)]);
  }

  private outsideScript(node: AnyNode): never {
    return this.source.refuse(
      node,
      'outside-script',
      'Nothing would start this. Put it inside onFlag(() => { … }) or another hat.',
    );
  }

  private anchored({ start }: AnyNode, blocks: Block[]): Block[] {
    if (blocks[0]) this.anchors.push({ start, block: blocks[0], isStatement: true });
    return blocks;
  }

  protected substack(node: AnyNode): Block[] {
    this.arrows++;
    try {
      return this.body(node);
    } finally {
      this.arrows--;
    }
  }

  private body(node: AnyNode): Block[] {
    if (!isArrow(node)) return this.source.refuse(node, 'arguments', 'The blocks go here. Write () => { … }.');
    if (node.params.length) {
      const message = 'These blocks are given no inputs. Write () => { … }, and count in a variable if you need to.';
      this.source.report('error', node.params[0]!, 'arguments', message);
    }
    return this.stack([node.body]);
  }

  private stack(nodes: readonly AnyNode[]): Block[] {
    const blocks: Block[] = [];
    let ended = false;
    const add = (node: AnyNode) => {
      if (node.type === 'BlockStatement') return node.body.forEach(add);
      if (node.type === 'EmptyStatement') return;
      if (ended) {
        const message =
          'No block can follow while (true), stop, deleteClone or return. Move this before it, or into another script.';
        this.source.report('error', node, 'unreachable', message);
      }
      const made = this.anchored(node, attempt(() => this.nested(node, () => this.statement(node))) ?? []);
      for (const block of made) blocks.push(block);
      ended =
        this.isCap(made.at(-1)) && !(node.type === 'ExpressionStatement' && calleeName(node.expression) === 'block');
    };
    nodes.forEach(add);
    return blocks;
  }

  private isCap(block: Block | undefined): boolean {
    return (
      !!block &&
      this.scope.table.byOpcode(block.opcode)?.shape === 'cap' &&
      !stopsOthers(block.fields.STOP_OPTION?.value)
    );
  }

  private statement(node: AnyNode): Block[] {
    switch (node.type) {
      case 'ExpressionStatement':
        return this.statement(node.expression);
      case 'CallExpression':
        return [this.call(node, 'statement')];
      case 'SequenceExpression':
        return this.stack(node.expressions);
      case 'AssignmentExpression':
        return this.assignment(node);
      case 'UpdateExpression':
        return [this.change(this.variable(node.argument), literalInput(4, node.operator === '++' ? '1' : '-1'))];
      case 'IfStatement': {
        const inputs = { CONDITION: this.condition(node.test), SUBSTACK: mouth(this.stack([node.consequent])) };
        if (!node.alternate) return [blockWith('control_if', inputs)];
        return [blockWith('control_if_else', { ...inputs, SUBSTACK2: mouth(this.stack([node.alternate])) })];
      }
      case 'WhileStatement':
        return [this.loop(node.test, [node.body])];
      case 'ForStatement':
        return this.for(node);
      case 'ReturnStatement':
        return [this.return(node)];
      case 'VariableDeclaration':
        for (const { id } of node.declarations) if (id.type === 'Identifier') this.unparsedNames.add(id.name);
        break;
      case 'Identifier':
        return this.source.refuse(
          node,
          'unused-value',
          `A name alone does nothing. For a block, write ${node.name}().`,
        );
      case 'Literal':
      case 'MemberExpression':
      case 'BinaryExpression':
      case 'LogicalExpression':
      case 'UnaryExpression':
        this.checkPosition(node, { shape: 'reporter' }, 'statement');
        break;
      default:
    }
    return this.source.refuse(node, 'unsupported', adviceFor(node));
  }

  private loop(test: AnyNode | null | undefined, body: AnyNode[]): Block {
    if (!test || booleanOf(test)) return blockWith('control_forever', { SUBSTACK: mouth(this.stack(body)) });
    const going = this.condition(test);
    const [shown] = going?.blocks ?? [];
    // Repeat until not (not c) is repeat until c. The block that goes can hold no comment.
    const cancels = shown?.opcode === 'operator_not';
    if (cancels && this.anchors.at(-1)?.block === shown) this.anchors.pop();
    const CONDITION = cancels ? shown.inputs.OPERAND : { blocks: [not(going)] };
    return blockWith('control_repeat_until', { CONDITION, SUBSTACK: mouth(this.stack(body)) });
  }

  private for({ init, test, update, body }: ForStatement): Block[] {
    return [...this.stack(init ? [init] : []), this.loop(test, update ? [body, update] : [body])];
  }

  private return(node: ReturnStatement): Block {
    const { editor } = this.scope;
    if (!node.argument) {
      if (this.arrows > 0) {
        const message =
          'This return ends the whole script or function, and not one turn of the loop. Write stop("this script") for that, or put the rest of the turn inside an if.';
        this.source.report('warning', node, 'return-in-repeat', message);
      }
      const stop = makeBlock('control_stop', {}, { STOP_OPTION: { value: 'this script' } });
      return { ...stop, mutation: { tagName: 'mutation', children: [], hasnext: 'false' } };
    }
    if (editor === 'scratch') this.source.refuse(node, 'other-editor', NO_RETURN_VALUES);
    return blockWith('procedures_return', { [editor === 'gandi' ? 'RETURN' : 'VALUE']: this.value(node.argument) });
  }

  private variable(node: AnyNode): Field {
    if (node.type !== 'MemberExpression') return this.dataField(node, 'variable');
    const { VARIABLE, LIST } = this.member(node, undefined, 'value').fields;
    if (LIST)
      this.source.refuse(
        node,
        'not-a-variable',
        `A list's length cannot be set. To empty it, write ${this.source.excerpt(node.object)}.clear().`,
      );
    return VARIABLE ?? this.dataField(node, 'variable');
  }

  private change(VARIABLE: Field, VALUE: Input | undefined): Block {
    return blockWith('data_changevariableby', { VALUE }, { VARIABLE });
  }

  private assignment(node: AssignmentExpression): Block[] {
    const { left, operator, right } = node;
    if (operator === '=' && this.dataNamed(left)?.kind === 'list') return this.refill(left, right);
    const VARIABLE = attempt(() => this.variable(left)) ?? { value: '' };
    const set = (VALUE: Input | undefined) => [blockWith('data_setvariableto', { VALUE }, { VARIABLE })];
    const current = (type: 4 | 10) => covering(makeBlock('data_variable', {}, { VARIABLE }), type);
    if (operator === '=') return set(this.value(right));
    if (operator === '-=') return [this.change(VARIABLE, this.negative(right))];
    if (operator === '+=') {
      if (this.joins(right)) return set(covering(this.join([current(10), this.value(right)]), 10));
      return [this.change(VARIABLE, this.number(right))];
    }
    const opcode = /^[*/%]=$/.test(operator) && OPERATORS.find(({ symbol }) => symbol === operator[0])!.opcode;
    if (!opcode)
      return this.source.refuse(node, 'unsupported', `No block stands for ${operator}. Use =, +=, -=, *=, /= or %=.`);
    return set(covering(blockWith(opcode, { NUM1: current(4), NUM2: this.number(right) }), 10));
  }

  /** `items = [1, 2]` empties the list and adds each item. */
  private refill(list: AnyNode, items: AnyNode): Block[] {
    const texts =
      items.type === 'ArrayExpression'
        ? items.elements.map((item) => (item ? literalText(item) : undefined))
        : [undefined];
    const name = this.source.excerpt(list);
    if (texts.includes(undefined)) {
      const message = `A list can be set only to fixed items. Write ${name}.clear(), and then ${name}.add(x) for each item.`;
      this.source.refuse(items, 'unsupported', message);
    }
    const fields = { LIST: this.dataField(list, 'list') };
    const adds = texts.map((text) => makeBlock('data_addtolist', { ITEM: literalInput(10, text!) }, fields));
    return [makeBlock('data_deletealloflist', {}, fields), ...adds];
  }
}
