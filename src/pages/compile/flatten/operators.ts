// The nodes that only give a value.
import { ANY, BOOLEAN, NUMBER, OBJECT, RECORD, UNDEFINED } from '../../kinds.ts';
import { recordIn, typeOf } from '../infer/types.ts';
import type { Node, NodeOf } from '../ir/index.ts';
import { and, equals, literal, read, set, typed } from '../ir/index.ts';
import { test } from './control.ts';
import { keysIn, newObject } from './creating.ts';
import type { Flattener } from './flatten.ts';
import { isSort } from './layout.ts';
import { get } from './objects.ts';
import { MIXED } from './steps.ts';
import { areCapitals, cast, compare, is, plus, refuseMix, spell, truth, typeName } from './values.ts';

function text(steps: Flattener, node: NodeOf<'text'>): Node {
  const given = steps.value(node.args[0]!);
  const { kinds } = given.type;
  const plain = (value: Node) => (node.isShown && !(kinds & UNDEFINED) ? value : typed(spell(steps, value), node.type));
  if (!node.spelled) return plain(given);
  if (kinds & NUMBER || (kinds & OBJECT) === OBJECT) return refuseMix(steps, kinds);
  const [value, spelled] = [steps.keep(given), steps.temporary(node.type, 'text')];
  steps.when(
    is(steps, value, OBJECT),
    () => (steps.add(set(node.variable, value)), steps.into(spelled, node.spelled!)),
    () => steps.assign(spelled, plain(value)),
  );
  return read(spelled);
}

export function operator(steps: Flattener, node: Node): Node {
  if (node.kind === 'text') return text(steps, node);
  if (node.kind === 'truth' && !node.isRaw) return test(steps, node.args[0]!);
  if (node.kind === 'truth' && node.args[0]!.kind === 'logic') return test(steps, node.args[0]!);
  const args = steps.values(node.args);
  const first = args[0]!;
  switch (node.kind) {
    case 'truth':
      return first.kind === 'literal' ? truth(steps, first) : typed(first, typeOf(BOOLEAN));
    case 'plus':
      return typed(plus(steps, args, node.type), node.type);
    case 'compare':
      return compare(steps, node, args);
    case 'number':
      if (first.type.kinds & OBJECT)
        return steps.refuse(MIXED, 'An array or a record is no number. Take a field or an item of it.');
      if (steps.procedure.isPlain || (first.type.kinds & ANY) !== NUMBER) return cast(first);
      return first.kind === 'literal' ? literal(first.value) : first;
    case 'is': {
      const [shape, of] = [recordIn(first.type), node.class];
      if (!of) return is(steps, first, node.kinds);
      const value = steps.keep(first);
      return shape
        ? and(
            is(steps, value, RECORD),
            isSort(shape, value, (site) => site.class === of),
          )
        : literal(false);
    }
    case 'typeof':
      return typeName(steps, first);
    case 'gap':
      return args[1] ? equals(args[1], '') : literal(true);
    case 'capitals':
      return areCapitals(steps, first);
    case 'recased':
    case 'only':
      return typed(first, node.type);
    case 'get':
      return get(steps, node, args as [Node, Node?]);
    case 'keys':
      return keysIn(steps, node, first);
    default:
      return newObject(steps, node as NodeOf<'new'>, args);
  }
}
