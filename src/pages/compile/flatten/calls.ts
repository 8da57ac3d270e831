// Uses of blocks, functions and methods.
import { suggest } from '../../../base/nearest.ts';
import { ARRAY, NUMBER, OBJECT, RECORD, TEXT, UNDEFINED } from '../../kinds.ts';
import { quote } from '../../syntax.ts';
import { LEFT_OUT } from '../advice.ts';
import { recordIn } from '../infer/types.ts';
import type { Node, NodeOf } from '../ir/index.ts';
import { hasReturnBlocks, not, read, set, withParts } from '../ir/index.ts';
import { loop, test } from './control.ts';
import type { Flattener } from './flatten.ts';
import { isSort } from './layout.ts';
import { describe, refuseMix, spell } from './values.ts';

export function blockCall(steps: Flattener, node: NodeOf<'block'>, isWanted: boolean): Node | undefined {
  const { opcode, slots, isGeneric } = node;
  const shape = isGeneric ? undefined : steps.procedure.home.table.byOpcode(opcode)?.shape;
  const reports = shape === 'reporter' || shape === 'boolean';
  if (reports && !isWanted && opcode.startsWith('operator_')) return void node.args.forEach((it) => steps.run(it));
  const input = (given: Node, at: number) => {
    const { kind } = slots[at]!;
    const value = kind === 'boolean' ? test(steps, given) : steps.value(given);
    if (value.type.kinds & OBJECT && !(value.type.kinds & (NUMBER | TEXT)))
      return steps.refuse(
        'not-a-value',
        'A block cannot take an array or a record. Give it a field, an item, or items.join(", ").',
      );
    const shows = opcode === 'operator_join' || /^looks_(say|think)/.test(opcode);
    return shows && value.type.kinds & UNDEFINED ? spell(steps, value) : value;
  };
  if (opcode === 'control_wait_until' && !isGeneric) {
    const [before, ends] = steps.apart(() => input(node.args[0]!, 0));
    if (before.length) return void loop(steps, { kind: 'loop', waits: true }, () => (steps.add(...before), ends), []);
    return void steps.add({ ...withParts(node, [ends]), at: steps.at });
  }
  const args = steps.inOrder(node.args, input);
  const made = withParts(
    node,
    args,
    node.bodies.map((body) => steps.statements(body)),
  );
  if (isWanted && (reports || !shape || opcode.startsWith('procedures_call')))
    return opcode === 'operator_not' && !steps.procedure.isPlain ? not(args[0]!) : made;
  if (!reports) steps.add({ ...made, at: steps.at });
  return undefined;
}

export function call(steps: Flattener, node: NodeOf<'call'>, isWanted: boolean): Node | undefined {
  const { callee } = node;
  const isPointed = (at: number) =>
    callee.signature && /%b/.test(callee.signature.proccode) && node.args[at]!.kind === 'logic';
  const args = steps.inOrder(node.args, (it, at) =>
    steps.convert(isPointed(at) ? test(steps, it) : steps.value(it), callee.parameters[at]!.type),
  );
  if (args.some(({ type }) => type.kinds & OBJECT)) steps.beyondCore();
  // The plain core nests calls, as its editor does.
  if (isWanted && steps.procedure.isPlain && hasReturnBlocks(steps.procedure.home.editor)) return withParts(node, args);
  const target =
    isWanted && callee.result
      ? { ...steps.temporary(node.type, `${callee.name} result`), isConstant: true }
      : undefined;
  steps.add({ ...node, args, target, at: steps.at });
  return target && read(target);
}

export function dispatch(steps: Flattener, node: NodeOf<'dispatch'>, isWanted: boolean): Node | undefined {
  const { name, variable } = node;
  const receiver = steps.value(node.args[0]!);
  const { kinds } = receiver.type;
  const cases = [...node.cases].filter((entry): entry is [(typeof entry)[0], Node] => !!entry[1]);
  if (!cases.length) {
    if (!node.cases.size) return undefined;
    const what = kinds & ARRAY ? 'an array' : kinds & RECORD ? 'a record' : describe(kinds);
    const message =
      name === 'each'
        ? `This is ${what}, which has no items to go through. For a record, use Object.keys, Object.values or Object.entries.`
        : `This is ${what}, which has no method ${quote(name)} in pages. ${LEFT_OUT.get(name) ?? suggest(name, node.methodsOf([...node.cases.keys()][0]))}`;
    return steps.refuse('unknown-method', message);
  }
  if (cases.length > 1 && cases.some(([to]) => typeof to === 'string') && !(name === 'toString' && !(kinds & OBJECT)))
    return refuseMix(steps, kinds);
  steps.beyondCore();
  steps.add(set(variable, receiver));
  const shape = recordIn(receiver.type);
  if (cases.length === 1 || !shape)
    return isWanted ? steps.convert(steps.value(cases[0]![1]), node.type) : void steps.run(cases[0]![1]);
  const result = isWanted ? steps.temporary(node.type, `${name} result`) : undefined;
  const write = (at: number): void => {
    const [to, lowered] = cases[at]!;
    const run = () => (result ? steps.into(result, lowered) : steps.run(lowered));
    if (at === cases.length - 1) return run();
    steps.when(
      isSort(shape, read(variable), (site) => site.class === to),
      run,
      () => write(at + 1),
    );
  };
  write(0);
  return result && read(result);
}
