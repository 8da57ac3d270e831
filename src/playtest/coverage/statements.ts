// Coverage of code beyond the plain core, where one statement may be many blocks, in several sprites.
import type { AnyNode, IfStatement } from 'acorn';
import { remembered } from '../../base/lazy.ts';
import { visitSyntax } from '../../pages/compile/bind/scan.ts';
import type { Source } from '../../pages/compile/source.ts';
import type { Target } from '../../project/model.ts';
import { shownIn, walk, type Block } from '../../project/scripts/index.ts';
import type { Sight } from '../../vm/coverage.ts';
import type { Snapshot } from '../../workspace/files/snapshot.ts';
import { isWithin, originOf, sourceOf } from '../scripts.ts';

/** What became of one statement. `ways` are whether its condition was ever true, and ever false. */
export interface Outcome {
  file: string;
  line: number;
  ran: boolean;
  ways?: [boolean, boolean];
}

const isStatement = ({ type }: AnyNode) => /Statement$|^VariableDeclaration$|^PropertyDefinition$/.test(type);
const isFunction = ({ type }: AnyNode) => /^Function(Declaration|Expression)$/.test(type);

/** The innermost statement at each offset. A function's parameters and braces belong to none. */
const statementsIn = remembered((source: Source) => {
  const found = new Array<AnyNode | undefined>(source.text.length);
  const visit = (node: AnyNode, holder?: AnyNode) => {
    const isHead =
      node.type === 'VariableDeclaration' &&
      holder?.type.startsWith('For') &&
      !isWithin((holder as { body: AnyNode }).body, node.start);
    if (isFunction(node)) found.fill(undefined, node.start, node.end);
    else if (isStatement(node) && node.type !== 'BlockStatement' && !isHead) found.fill(node, node.start, node.end);
    visitSyntax(node, (inner) => inner === node || (visit(inner, node), false));
  };
  for (const node of source.body) visit(node);
  return found;
});

export class Statements {
  private readonly outcomes = new Map<AnyNode, Outcome>();

  constructor(private readonly snapshot: Snapshot) {}

  all = (): Outcome[] => [...this.outcomes.values()];

  /** A statement has run if any block of it has. */
  add(target: Target, block: Block, saw: (sight: Sight) => boolean): void {
    const parts = [block];
    for (const [name, input] of Object.entries(block.inputs))
      if (!name.startsWith('SUBSTACK')) walk(shownIn(input), (it) => void parts.push(it));
    for (const part of parts) {
      const origin = originOf(this.snapshot, target, part.id);
      const source = origin && sourceOf(this.snapshot, origin.file);
      const node = source && statementsIn(source)[origin.start];
      if (!node) continue;
      const outcome = this.outcomes.get(node) ?? { file: origin.file, line: source.lineOf(node.start), ran: false };
      this.outcomes.set(node, outcome);
      outcome.ran ||= saw('ran');
      const isOwnTest = part === block && node.type === 'IfStatement' && origin.start === node.start;
      const isAsWritten = isOwnTest ? this.isAsWritten(target, block, node) : undefined;
      if (isAsWritten === undefined) continue;
      const [wasTrue, wasFalse] = outcome.ways ?? [];
      outcome.ways = [wasTrue || saw(isAsWritten ? 'true' : 'false'), wasFalse || saw(isAsWritten ? 'false' : 'true')];
    }
  }

  /** The compiler may turn a test round, as for an early return. What stands in the block's mouths tells. */
  private isAsWritten(target: Target, { opcode, inputs }: Block, node: IfStatement): boolean | undefined {
    if (!opcode.startsWith('control_if')) return undefined;
    const startsIn = (mouth: string) => {
      const starts: number[] = [];
      walk(inputs[mouth]?.blocks ?? [], ({ id }) => void starts.push(originOf(this.snapshot, target, id)?.start ?? -1));
      return starts;
    };
    const isOfThen = (start: number) => isWithin(node.consequent, start);
    const [first, second] = [startsIn('SUBSTACK'), startsIn('SUBSTACK2')];
    if (first.some(isOfThen) !== second.some(isOfThen)) return first.some(isOfThen);
    return !first.some(isOfThen) && first.some((start) => start >= node.consequent.end) ? false : undefined;
  }
}
