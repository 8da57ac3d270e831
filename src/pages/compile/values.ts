// The slots of a block: what may stand in each kind, and the names that it resolves.
import type { AnyNode } from 'acorn';
import { remembered } from '../../base/lazy.ts';
import { LITERAL_SHADOWS, type Argument, type LiteralType, type MenuArgument } from '../../blocks/index.ts';
import type { Target } from '../../project/model.ts';
import {
  makeBlock,
  type Block,
  type Data,
  type DataKind,
  type Field,
  type Input,
} from '../../project/scripts/index.ts';
import { shortHash } from '../../project/scripts/match.ts';
import type { Position } from '../functions.ts';
import { firstNameIn, resolveMenu, type Menu } from '../menus.ts';
import type { Scope } from '../scope.ts';
import { isColour, quote } from '../syntax.ts';
import { argumentsOf, booleanOf, calleeName, isNull, literalText, numberText, wrappedText } from './literals.ts';
import { attempt, Refusal, type Source } from './source.ts';

const NUMBER = 4;
const INTEGER = 7;
const COLOUR = 9;
const TEXT = 10;
const LIST_POSITIONS = /^(last|all|random|any)$/;

function literalShadow(type: LiteralType, value: string): Block {
  const { opcode, field } = LITERAL_SHADOWS[type];
  return makeBlock(opcode, {}, { [field]: { value } });
}

const messageIdsIn = remembered(
  (broadcasts: Target['broadcasts']) => new Map(Object.entries(broadcasts).map(([id, name]) => [name, id])),
);

export const messageField = (name: string, { broadcasts }: Target): Field => ({
  value: name,
  id: messageIdsIn(broadcasts).get(name) ?? `message-${shortHash(name)}`,
});

const privateOwners = remembered(
  (sprites: readonly Target[]) =>
    new Map(
      sprites
        .toReversed()
        .flatMap((sprite) => Object.values(sprite.variables).map(([name]) => [name, sprite.name] as const)),
    ),
);

export const literalInput = (type: LiteralType, value: string): Input => ({
  blocks: [],
  shadow: literalShadow(type, value),
});

export const covering = (block: Block, type: LiteralType): Input => ({
  blocks: [block],
  shadow: literalShadow(type, type === COLOUR ? '#000000' : ''),
});

/** A block, leaving out the inputs that hold nothing. */
export function blockWith(opcode: string, inputs: Record<string, Input | undefined>, fields?: Block['fields']): Block {
  const block = makeBlock(opcode, {}, fields);
  for (const name in inputs) if (inputs[name]) block.inputs[name] = inputs[name];
  return block;
}

export abstract class ValueCompiler {
  /** The parameters in reach, by identifier. */
  protected parameters = new Map<string, { opcode: string; name: string }>();

  constructor(
    protected readonly source: Source,
    protected readonly scope: Scope,
    /** Names whose declarations could not be read. */
    protected readonly unparsedNames = new Set<string>(),
  ) {}

  protected abstract reporter(node: AnyNode, position: Position): Block;
  protected abstract generic(node: AnyNode): Block;
  /** The blocks of an arrow function. */
  protected abstract substack(node: AnyNode): Block[];

  protected refuseName(node: AnyNode, name: string, rule: string, message: string): never {
    if (this.unparsedNames.has(name)) throw new Refusal();
    return this.source.refuse(node, rule, message);
  }

  protected dataNamed(node: AnyNode): Data | undefined {
    if (node.type !== 'Identifier' || this.parameters.has(node.name)) return undefined;
    return this.scope.data.get(node.name) ?? this.scope.globals.get(node.name);
  }

  protected unknownData(node: AnyNode & { name: string }, kind: DataKind = 'variable'): never {
    const { name } = node;
    const { data, globals, functions, table, sprites } = this.scope;
    const owner = privateOwners(sprites).get(name);
    const guess = this.source.guess(name, () => [...this.parameters.keys(), ...data.keys(), ...globals.keys()]);
    const advice = sprites.some((sprite) => sprite.name === name)
      ? `Write the sprite's name in quotes, or read from it with propertyOf("x position", ${quote(name)}).`
      : owner !== undefined && owner !== this.scope.target.name
        ? `It is private to ${owner}: declare it on the stage's page, or read propertyOf(${quote(name)}, ${quote(owner)}).`
        : `${functions.has(name) || table.byName(name) ? `For the block, write ${name}(). ` : guess ? `${guess} ` : ''}To declare it, write let ${name} = ${kind === 'list' ? '[]' : 0}; at the top of ${this.scope.target.isStage ? 'the page' : 'stage/main.js for all sprites, or of this page for this sprite alone'}.`;
    return this.refuseName(node, name, `unknown-${kind}`, `There is no ${kind} ${quote(name)}. ${advice}`);
  }

  /** The name in `missing("name")`. */
  private missing(node: AnyNode, what: string): string | undefined {
    const name = wrappedText(node, 'missing', this.source);
    if (name === undefined) return undefined;
    const message = `The ${what} ${quote(name)} is marked as missing. Put a ${what} that exists in place of missing(…).`;
    this.source.report('warning', node, 'missing-name', message);
    return name;
  }

  protected dataField(node: AnyNode, kind: DataKind): Field {
    const data = this.dataNamed(node);
    if (data?.kind === kind) return { value: data.name, id: data.id };
    const missing = this.missing(node, kind);
    if (missing !== undefined) return { value: missing, id: `missing-${shortHash(kind + missing)}` };
    if (node.type === 'Identifier' && !data && !this.parameters.has(node.name)) return this.unknownData(node, kind);
    const is = data
      ? `is a ${data.kind}`
      : node.type === 'Identifier'
        ? 'is a parameter, which cannot change'
        : `is no ${kind}`;
    const message = `${this.source.excerpt(node)} ${is}. Write the name of a ${kind} here, without quotes.`;
    return this.source.refuse(node, `not-a-${kind}`, message);
  }

  /** A dropdown's value, unless the node is a reporter. */
  private choice(node: AnyNode, menu: Menu): Field | undefined {
    let value = this.missing(node, menu.names ?? 'choice') ?? wrappedText(node, 'exactly', this.source);
    if (value === undefined) {
      const spelling = literalText(node);
      if (spelling === undefined) return undefined;
      const meant = resolveMenu(menu, spelling, this.scope);
      if (meant.value === undefined) return this.source.refuse(node, meant.problem.rule, meant.problem.message);
      if (meant.problem) this.source.report('warning', node, meant.problem.rule, meant.problem.message);
      value = meant.value;
    }
    return menu.names === 'message' ? messageField(value, this.scope.stage) : { value };
  }

  protected field(node: AnyNode, menu: Menu): Field {
    if (menu.names === 'variable' || menu.names === 'list') return this.dataField(node, menu.names);
    const example = menu.choices[0]?.page ?? firstNameIn(menu, this.scope) ?? 'name';
    const message = `This dropdown takes no variable or reporter. Write a fixed value, such as ${quote(example)}.`;
    return this.choice(node, menu) ?? this.source.refuse(node, 'fixed-value', message);
  }

  /** An input written as `null` or `shadow(…)` is the same in any kind of slot. */
  private slot(node: AnyNode, fill: () => Input | undefined): Input | undefined {
    if (isNull(node)) return undefined;
    return attempt(() => (calleeName(node) === 'shadow' ? { blocks: [], shadow: this.generic(node) } : fill()));
  }

  /** A slot that one can type in. */
  protected value(node: AnyNode, type: LiteralType = TEXT): Input | undefined {
    return this.slot(node, () => {
      const [number, extra] = (type < COLOUR && argumentsOf(node, 'Number')) || [];
      const inner = number && !extra ? number : node;
      const exact = wrappedText(inner, 'exactly', this.source);
      const text = exact ?? literalText(inner);
      if (text === undefined) return covering(this.reporter(inner, 'value'), type);
      if (exact !== undefined) return literalInput(type === COLOUR ? TEXT : type, exact);
      if (type === COLOUR) return literalInput(type, this.colour(inner, text));
      if (type < COLOUR && Number.isNaN(Number(text)) && !(type === INTEGER && LIST_POSITIONS.test(text))) {
        const message = `${quote(text)} counts as 0 here, where a number is needed. Write a number.`;
        this.source.report('warning', inner, 'not-a-number', message);
      }
      return literalInput(type, text);
    });
  }

  protected number(node: AnyNode): Input | undefined {
    return this.value(node, NUMBER);
  }

  private colour(node: AnyNode, text: string): string {
    const hex = numberText(node)
      ? `#${Number(text).toString(16).padStart(6, '0')}`
      : text.replace(/^#(.)(.)(.)$/, '#$1$1$2$2$3$3');
    return isColour(hex)
      ? hex
      : this.source.refuse(node, 'colour', `${quote(text)} is no colour. Write one as "#ff8800".`);
  }

  /** A pointed slot. It never has a shadow, which would freeze the editor when the block is pulled out. */
  protected condition(node: AnyNode): Input | undefined {
    return this.slot(node, () => {
      const truth = booleanOf(node);
      if (truth !== undefined) return truth ? { blocks: [makeBlock('operator_not')] } : undefined;
      if (literalText(node) === undefined) return { blocks: [this.reporter(node, 'condition')] };
      const message = `A condition is needed here, and ${this.source.excerpt(node)} is a plain value. Write a comparison, true or false.`;
      return this.source.refuse(node, 'not-a-condition', message);
    });
  }

  private menu(node: AnyNode, argument: MenuArgument): Input | undefined {
    const shadowOf = (field: Field) => makeBlock(argument.shadow, {}, { [argument.field]: field });
    return this.slot(node, () => {
      const chosen = this.choice(node, argument);
      if (chosen) return { blocks: [], shadow: shadowOf(chosen) };
      const value = argument.default || (firstNameIn(argument, this.scope) ?? '');
      const hidden = argument.names === 'message' ? messageField(value || 'message1', this.scope.stage) : { value };
      return { blocks: [this.reporter(node, 'value')], shadow: shadowOf(hidden) };
    });
  }

  protected input(node: AnyNode, argument: Argument): Input | undefined {
    if (argument.kind === 'literal') return this.value(node, argument.type);
    if (argument.kind === 'menu') return this.menu(node, argument);
    if (argument.kind === 'boolean') return this.condition(node);
    const blocks = attempt(() => this.substack(node));
    return blocks?.length ? { blocks } : undefined;
  }
}
