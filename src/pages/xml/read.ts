// Elements to blocks, just as they are written.
import { suggest } from '../../base/nearest.ts';
import { LIMITS } from '../../project/limits.ts';
import { dataKindOf, makeBlock, type Block, type Input } from '../../project/scripts/index.ts';
import { TOO_DEEP } from '../inputs.ts';
import { attempt, type SourceText } from '../compile/source.ts';
import { quote } from '../syntax.ts';
import type { Element } from './document.ts';
import type { Variables } from './variables.ts';

const BLOCK_PARTS = ['field', 'value', 'statement', 'next', 'mutation', 'comment'];

/** The children of `parent` that may stand in it. Any other is an error. */
export function childrenOf(
  parent: Pick<Element, 'name' | 'children'>,
  allowed: string[],
  source: SourceText,
): Element[] {
  return parent.children.filter((child) => {
    if (allowed.includes(child.name)) return true;
    const advice =
      child.name === 'next'
        ? 'Put it inside the block that it follows.'
        : child.name === 'block'
          ? 'Wrap it in <next>, <value> or <statement>.'
          : allowed.length
            ? suggest(child.name, allowed)
            : 'Write &lt; for a < in text.';
    source.report('error', child, 'xml-element', `<${child.name}> cannot stand in <${parent.name}>. ${advice}`);
    return false;
  });
}

export class BlockReader {
  /** Where each block was written. */
  readonly elements = new Map<Block, Element>();

  constructor(
    private readonly source: SourceText,
    private readonly variables: Variables,
  ) {}

  /** A block and those that follow it. Each `<next>` nests a level deeper, so this is a loop. */
  stack(first: Element | undefined, depth = 0): Block[] {
    const blocks: Block[] = [];
    for (let element = first; element;) {
      const from = element;
      const block = attempt(() => this.block(from, depth));
      if (block) blocks.push(block);
      const next = element.children.find(({ name }) => name === 'next');
      element = next && this.only(childrenOf(next, ['block'], this.source));
    }
    return blocks;
  }

  private only([first, second]: Element[]): Element | undefined {
    const advice = second?.name === 'block' ? 'Put it in a <next> inside the block before it.' : 'Remove one.';
    if (second)
      this.source.report('error', second, 'xml-sibling', `A second <${second.name}> would be lost here. ${advice}`);
    return first;
  }

  private required(element: Element, name: string): string {
    const value = element.attributes.get(name);
    if (value !== undefined && value !== '__proto__') return value;
    return this.source.refuse(element, 'xml-attribute', `This <${element.name}> has no ${name}. Add ${name}="…".`);
  }

  private block(element: Element, depth: number): Block {
    if (depth > LIMITS.blockNesting) this.source.refuse(element, 'too-deep', TOO_DEEP);
    const block = makeBlock(this.required(element, 'type'));
    this.elements.set(block, element);
    if (element.attributes.get('disabled') === 'true')
      this.source.report('error', element, 'xml-attribute', 'Scratch runs a disabled block like any other. Remove it.');
    const allowed = BLOCK_PARTS.filter((name) => name !== 'next' || element.name === 'block');
    const taken = new Set<string>();
    for (const child of childrenOf(element, allowed, this.source)) {
      const isInput = child.name === 'value' || child.name === 'statement';
      const name = isInput || child.name === 'field' ? this.required(child, 'name') : undefined;
      const key = name === undefined ? `<${child.name}>` : `${isInput ? 'input' : 'field'} ${quote(name)}`;
      if (taken.has(key)) {
        const advice = child.name === 'next' ? 'Put each <next> inside the block that it follows.' : 'Remove one.';
        this.source.report('error', child, 'xml-sibling', `A second ${key} in one block would be lost. ${advice}`);
      }
      taken.add(key);
      if (isInput) {
        const input = this.input(child, depth + 1);
        if (input) block.inputs[name!] = input;
      } else if (child.name !== 'next') this.addLeaf(block, child, name!);
    }
    return block;
  }

  private addLeaf(block: Block, element: Element, name: string): void {
    childrenOf(element, [], this.source);
    if (element.name === 'comment') block.comment = { text: element.text };
    else if (element.name === 'mutation') block.mutation = this.mutation(element);
    else {
      const kind = dataKindOf(name);
      block.fields[name] = kind ? this.variables.field(kind, element) : { value: element.text };
    }
  }

  private input(element: Element, depth: number): Input | undefined {
    const children = childrenOf(element, ['block', 'shadow'], this.source);
    const [held, hidden] = ['block', 'shadow'].map((kind) => this.only(children.filter(({ name }) => name === kind)));
    const [blocks, [shadow]] = [this.stack(held, depth), this.stack(hidden, depth)];
    return blocks.length || shadow ? { blocks, shadow } : undefined;
  }

  private mutation(element: Element): Record<string, unknown> {
    const { json = '{}', ...attributes } = Object.fromEntries(element.attributes);
    try {
      return { tagName: 'mutation', children: [], ...attributes, ...(JSON.parse(json) as object) };
    } catch {
      return this.source.refuse(element, 'mutation', 'The attribute json is not JSON. Mend it or remove it.');
    }
  }
}
