import { SCRATCH_KEYS } from '../../blocks/keys.ts';
import { isMemoryMessage } from '../../pages/compile/signals.ts';
import { withTarget } from '../../project/edits/update.ts';
import { stageOf, type Project, type Target } from '../../project/model.ts';
import { scriptsOf, shownIn, writeScripts, type Block, type Script } from '../../project/scripts/index.ts';
import type { Snapshot } from '../../workspace/files/snapshot.ts';
import { canStart, isDefinition } from '../coverage/measure.ts';
import { placeOf, type Place } from '../place.ts';
import type { Subject } from '../scenarios/index.ts';
import { scriptsIn } from '../scripts.ts';
import { slipsIn, type Choices } from './slips.ts';
import { textMutantsOf } from './text-mutants.ts';

/** A project with one small thing wrong. */
export interface Mutant {
  place(): Place;
  change: string;
  /** Whether a run in which the blocks of these ids ran could play otherwise. */
  isReachedBy(ran: ReadonlySet<string>): boolean;
  /** Undefined if the change turns out to be refused, or to leave the blocks as they are. */
  make(): Subject | undefined;
}

interface Spot {
  /** The block whose line has the change. */
  blockId: string;
  /** A run that never reaches this statement plays as before. Absent where a change could start a script anew. */
  statementId?: string;
}

function choicesFor(project: Project, target: Target): Choices {
  const stage = stageOf(project);
  const costumes = ({ costumes }: Target) => costumes.map(({ name }) => ({ value: name }));
  return new Map([
    ['KEY_OPTION', SCRATCH_KEYS.filter((key) => key !== 'any').map((value) => ({ value }))],
    [
      'BROADCAST_OPTION',
      Object.entries(stage.broadcasts)
        .filter(([, name]) => !isMemoryMessage(name))
        .map(([id, name]) => ({ value: String(name), id })),
    ],
    ['COSTUME', costumes(target)],
    ['BACKDROP', costumes(stage)],
  ]);
}

function replaced(stack: Block[], old: Block, blocks: Block[]): Block[] {
  return stack.flatMap((block) => {
    if (block === old) return blocks;
    const inputs = Object.entries(block.inputs).map(([name, input]) => [
      name,
      { blocks: replaced(input.blocks, old, blocks), shadow: input.shadow && replaced([input.shadow], old, blocks)[0] },
    ]);
    return { ...block, inputs: Object.fromEntries(inputs) as Block['inputs'] };
  });
}

const isBody = (input: string) => input.startsWith('SUBSTACK');

/** Leaving out such a block is the same as leaving out the one that it holds. */
const onlyGuardsOne = ({ opcode, inputs }: Block) => opcode === 'control_if' && inputs.SUBSTACK?.blocks.length === 1;

function mutantsOfScript(snapshot: Snapshot, target: Target, script: Script, choices: Choices): Mutant[] {
  const { project } = snapshot;
  const mutants: Mutant[] = [];
  const add = ({ blockId, statementId }: Spot, change: string, edit: () => Block[]) => {
    const scripts = () =>
      scriptsOf(target).map((it) => (it.blocks[0]!.id === script.blocks[0]!.id ? { ...script, blocks: edit() } : it));
    mutants.push({
      change,
      place: () => placeOf(snapshot, target, blockId)!,
      isReachedBy: (ran) => statementId === undefined || ran.has(statementId),
      make: () => ({ project: withTarget(project, target, writeScripts(target, scripts())) }),
    });
  };
  const slip = (block: Block, holder: Block | undefined, outer: Spot) => {
    const at = { ...outer, blockId: block.id ?? outer.blockId };
    for (const { change, blocks } of slipsIn(block, holder, choices))
      add(at, change, () => replaced(script.blocks, block, blocks));
    for (const [name, input] of Object.entries(block.inputs)) {
      for (const held of shownIn(input)) {
        if (isBody(name)) statement(held);
        else slip(held, block, at);
      }
    }
  };
  const statement = (block: Block) => {
    const at = { blockId: block.id!, statementId: block.id };
    if (!onlyGuardsOne(block)) add(at, 'the block was left out', () => replaced(script.blocks, block, []));
    slip(block, undefined, at);
  };

  const [hat, ...body] = script.blocks as [Block, ...Block[]];
  if (!isDefinition(script) && body.length > 0) {
    if (body.length > 1) add({ blockId: hat.id!, statementId: body[0]!.id }, 'the script was left out', () => [hat]);
    slip(hat, undefined, { blockId: hat.id! });
  }
  body.forEach(statement);
  return mutants;
}

/** Every mutant of the scripts that can run: those of the plain core in the order of the pages, and then the others. */
export const mutantsOf = (snapshot: Snapshot): Mutant[] => [
  ...snapshot.project.json.targets.flatMap((target) => {
    const choices = choicesFor(snapshot.project, target);
    return scriptsIn(snapshot, target)
      .filter(({ script, role }) => role === 'plain' && canStart(script))
      .flatMap(({ script }) => mutantsOfScript(snapshot, target, script, choices));
  }),
  ...textMutantsOf(snapshot),
];
