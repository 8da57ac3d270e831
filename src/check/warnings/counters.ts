// Variables that count: those that no one starts again, and those that two loops count with at once.
import { quote } from '../../pages/syntax.ts';
import { stageOf, type Project, type Target } from '../../project/model.ts';
import { definitionOf, signatureOf, type Block } from '../../project/scripts/index.ts';
import { warning, type Finding } from '../finding.ts';
import {
  dataIn,
  everywhere,
  firsts,
  fixedIn,
  heldIn,
  holdersOf,
  placeOf,
  running,
  storedIn,
  variableKey,
  type Found,
  type Use,
} from '../uses.ts';

/** A maker who sets some variables and leaves this many counters alone is keeping the player's progress. */
const KEPT_ON_PURPOSE = 5;

/** It goes round, so it matters little where it starts. */
const isAngle = ({ holder, input }: Use) =>
  holder?.block.opcode === 'motion_pointindirection' ||
  /^(sin|cos)$/.test(holder?.block.fields.OPERATOR?.value ?? '') ||
  (holder?.block.opcode === 'operator_mod' && input === 'NUM1');

/** As in `if (cooldown > 0) cooldown -= 1`, for a variable that is saved as 0. */
function runsDownTo({ block, holder }: Use, saved: unknown): boolean {
  const test = holder?.block.opcode === 'control_if' ? heldIn(holder.block, 'CONDITION') : undefined;
  if (test?.opcode !== 'operator_gt' || variableKey(heldIn(test, 'OPERAND1')) !== variableKey(block)) return false;
  return fixedIn(test, 'OPERAND2') === String(saved) && Number(fixedIn(block, 'VALUE')) < 0;
}

/** Only counters: a list, or a value that drifts by computed steps, is mostly meant to last. */
export function unreset(project: Project): Finding[] {
  const stage = stageOf(project);
  const storedOf = ({ target, use }: Found) => storedIn(use.block, target, stage);
  const dataOf = ({ target, use }: Found) => dataIn(use.block, target, stage)!;
  const reset = new Set(everywhere(project, 'data_setvariableto', 'control_for_each').map(storedOf));
  const sliders = new Set(project.json.monitors.flatMap(({ id, mode }) => (mode === 'slider' ? id : [])));
  const counted = everywhere(project, 'data_changevariableby').filter((it) => {
    const stored = storedOf(it);
    if (!stored || reset.has(stored) || !fixedIn(it.use.block, 'VALUE') || runsDownTo(it.use, stored[1])) return false;
    const [{ id, global }, isCloud] = [dataOf(it), stored[2]];
    // A clone's own values end with it.
    return !isCloud && !sliders.has(id) && (global || it.use.hat.opcode !== 'control_start_as_clone');
  });
  const counters = firsts(counted, storedOf);
  if (!counters.size || (reset.size > 0 && counters.size >= KEPT_ON_PURPOSE)) return [];
  const reads = everywhere(project, 'data_variable');
  const [angles, others] = [true, false].map(
    (wanted) => new Set(reads.filter(({ use }) => isAngle(use) === wanted).map(storedOf)),
  );
  return [...counters].flatMap(([stored, found]) => {
    if (angles!.has(stored) && !others!.has(stored)) return [];
    const { name, id } = dataOf(found);
    const message = `${quote(name)} is never reset, so each game starts where the last one ended. Set it in onFlag.`;
    return warning('never-reset', { ...placeOf(found.target, found.use), subject: id }, message);
  });
}

/** The variable of a loop in the shape of `for`: set just before it, and changed by its last block. */
export function counterOf({ block, stack, at }: Use): string | undefined {
  const [set, step] = [stack[at - 1], block.inputs.SUBSTACK?.blocks.at(-1)];
  const isFor =
    block.opcode.startsWith('control_repeat') &&
    set?.opcode === 'data_setvariableto' &&
    step?.opcode === 'data_changevariableby';
  return isFor && variableKey(set) === variableKey(step) ? variableKey(set) : undefined;
}

/** A script has no variables of its own, so an inner `for` with the same `i` moves the outer one on. */
export function sharedCounters(target: Target): Finding[] {
  const loops = running(target, 'control_repeat_until', 'control_repeat').filter(counterOf);
  const countersAround = (use: Use) => holdersOf(use).flatMap((it) => counterOf(it) ?? []);
  const proccodeOf = (hat: Block) => definitionOf(hat)?.proccode;
  /** By custom block, the counters of the loops that are under way when it is called. */
  const busy = new Map<string | undefined, Set<string>>();
  const callees = new Map<string | undefined, string[]>();
  const pending: [proccode: string, counter: string][] = [];
  for (const use of loops.length > 1 ? running(target, 'procedures_call', 'procedures_call_with_return') : []) {
    const [caller, { proccode = '' } = {}] = [proccodeOf(use.hat), signatureOf(use.block)];
    (callees.get(caller) ?? callees.set(caller, []).get(caller)!).push(proccode);
    for (const counter of countersAround(use)) pending.push([proccode, counter]);
  }
  for (const [proccode, counter] of pending) {
    const counters = busy.get(proccode) ?? busy.set(proccode, new Set()).get(proccode)!;
    if (counters.has(counter)) continue;
    counters.add(counter);
    for (const callee of callees.get(proccode) ?? []) pending.push([callee, counter]);
  }
  return loops.flatMap((use) => {
    const counter = counterOf(use)!;
    const isInside = countersAround(use).includes(counter);
    if (!isInside && !busy.get(proccodeOf(use.hat))?.has(counter)) return [];
    const name = quote(use.stack[use.at - 1]!.fields.VARIABLE!.value);
    const message = `A loop ${isInside ? 'around this one' : 'that calls this function'} counts with ${name} too, and loses its place. Count with another variable here.`;
    return warning('shared-counter', { ...placeOf(target, use), subject: counter }, message);
  });
}
