// What a project's scripts tell about how to play it.
import { domKey, SCRATCH_KEYS } from '../../../blocks/keys.ts';
import type { Project } from '../../../project/model.ts';
import { literalOf, scriptsOf, shownIn, walk, type Block } from '../../../project/scripts/index.ts';
import type { Clues, Test } from './job.ts';
import type { Snapshot } from '../../../workspace/files/snapshot.ts';
import { scriptsIn } from '../../scripts.ts';
import { hiddenIds } from '../../source.ts';

const MOUSE = '_mouse_';
const COMPARISONS = new Set(['operator_equals', 'operator_lt', 'operator_gt', 'operator_contains']);
const MOVING = /^motion_(move|go|glide|change|set[xy])/;
const MOST_TEXTS = 500;

const operandsOf = (block: Block) => Object.values(block.inputs).flatMap(shownIn);
const dataId = ({ fields }: Block) => (fields.VARIABLE ?? fields.LIST)?.id;
const fieldValues = ({ fields }: Block) => Object.values(fields).map(({ value }) => value);

function within(blocks: Block[]): Block[] {
  const found: Block[] = [];
  walk(blocks, (block) => found.push(block));
  return found;
}

/** Scratch's names of the keys that a block listens for. A key that is worked out could be any. */
function keysOf(block: Block): readonly string[] {
  if (block.opcode === 'event_whenkeypressed') return fieldValues(block);
  if (block.opcode === 'tw_getLastKeyPressed') return SCRATCH_KEYS;
  if (block.opcode !== 'sensing_keypressed') return [];
  const [key] = operandsOf(block);
  const name = key?.opcode === 'sensing_keyoptions' ? fieldValues(key)[0] : literalOf(key);
  return name === undefined ? SCRATCH_KEYS : [name];
}

const domKeys = (blocks: Block[]) => [
  ...new Set(blocks.flatMap(keysOf).flatMap((name) => (name === 'any' ? [' ', 'x'] : (domKey(name) ?? [])))),
];

const namesMouse = (block: Block) => fieldValues(block).includes(MOUSE);
const readsMouse = (block: Block) => /^sensing_mouse[xy]$/.test(block.opcode) || namesMouse(block);
const feelsClicks = (block: Block) =>
  block.opcode === 'event_whenthisspriteclicked' || (block.opcode.startsWith('sensing_') && namesMouse(block));
const allowsDrag = (block: Block) => block.opcode === 'sensing_setdragmode' && fieldValues(block).includes('draggable');
const readsButton = ({ opcode }: Block) =>
  ['sensing_mousedown', 'event_whenstageclicked', 'tw_getButtonIsDown'].includes(opcode);

/** The comparisons that read the answer, or a variable that was set from it. */
function answerTests(blocks: Block[]): Block[][] {
  const isAnswer = ({ opcode }: Block) => opcode === 'sensing_answer';
  const stores = blocks.filter((block) => dataId(block) && within(operandsOf(block)).some(isAnswer));
  const holders = new Set(stores.map(dataId));
  return blocks
    .filter(({ opcode }) => COMPARISONS.has(opcode) || /^data_(listcontainsitem|itemnumoflist)$/.test(opcode))
    .map((block) => within([block]))
    .filter((parts) => parts.some((part) => isAnswer(part) || holders.has(dataId(part))));
}

/** Each constant, and a number's neighbours. */
const constantsIn = (blocks: Block[]) =>
  blocks.flatMap((block) => {
    const text = literalOf(block);
    if (text === undefined) return [];
    return text !== '' && Number.isFinite(+text) ? [text, `${+text + 1}`, `${+text - 1}`] : [text];
  });

/** The numbers that a reporter is compared with. */
const boundsOn = (blocks: Block[], reporter: string) =>
  blocks
    .filter(({ opcode }) => COMPARISONS.has(opcode))
    .map(operandsOf)
    .filter((operands) => operands.some(({ opcode }) => opcode === reporter))
    .flatMap((operands) => operands.map((operand) => Number(literalOf(operand))).filter(Number.isFinite));

/** Variables that are compared with a constant, or that choose a costume, as a level's number does. */
function modesIn(blocks: Block[]): string[] {
  const uses = blocks.filter(
    (block) =>
      /^looks_switch(costume|backdrop)to$/.test(block.opcode) ||
      (block.opcode === 'operator_equals' && operandsOf(block).some((operand) => literalOf(operand) !== undefined)),
  );
  return within(uses).flatMap((block) => dataId(block) ?? []);
}

/** The project is the snapshot's as it is played, where a script keeps the id of its top block. */
export function cluesOf({ json: { targets, monitors } }: Project, snapshot: Snapshot): Clues {
  const byTarget = targets.map((target, at) => {
    const written = scriptsIn(snapshot, snapshot.project.json.targets[at]!);
    const helpers = new Set(written.flatMap(({ script, role }) => (role === 'helper' ? script.blocks[0]!.id : [])));
    return within(scriptsOf(target).flatMap(({ blocks }) => (helpers.has(blocks[0]!.id) ? [] : blocks)));
  });
  const all = byTarget.flat();
  const sprites = (suits: (blocks: Block[]) => boolean) =>
    byTarget.flatMap((blocks, at) => (at > 0 && suits(blocks) ? at : []));
  const spriteNamed = new Map(targets.map(({ name }, at) => [name, at]));
  const unique = (texts: string[]) => [...new Set(texts)];

  const testOf = (block: Block, target: number): Test[] => {
    const parts = within(shownIn(block.inputs.CONDITION));
    if (parts.length === 0) return [];
    const menus = parts.filter(({ opcode }) => opcode.endsWith('menu'));
    return [
      {
        target,
        blockId: block.id!,
        data: parts.flatMap((part) => dataId(part) ?? []),
        sprites: menus.flatMap(fieldValues).flatMap((name) => spriteNamed.get(name) || []),
        colors: parts.flatMap((part) => literalOf(part)?.match(/^#[\da-f]{6}$/i) ?? []),
        mouse: { x: boundsOn(parts, 'sensing_mousex'), y: boundsOn(parts, 'sensing_mousey') },
      },
    ];
  };

  const moving = (blocks: Block[]) => blocks.some(({ opcode }) => MOVING.test(opcode));
  const listening = (blocks: Block[]) =>
    blocks.some((block) => keysOf(block).length > 0 || (readsMouse(block) && !feelsClicks(block)));
  const steered = sprites((blocks) => moving(blocks) && listening(blocks));
  const answered = answerTests(all).flat();
  const texts = constantsIn(answered);
  const otherTexts = () => constantsIn(all.filter(({ opcode }) => opcode === 'operator_equals').flatMap(operandsOf));
  return {
    keys: domKeys(all),
    hats: all
      .filter(({ opcode }) => opcode === 'event_whenkeypressed')
      .flatMap((hat) => domKeys([hat]).map((key) => ({ key, blockId: hat.id! }))),
    usesMouse: all.some(readsMouse),
    usesButton: all.some(readsButton) || byTarget[0]!.some(feelsClicks),
    clickable: sprites((blocks) => blocks.some(feelsClicks)),
    draggable: byTarget.flatMap((blocks, at) =>
      at > 0 && (targets[at]!.draggable || blocks.some(allowsDrag)) ? at : [],
    ),
    hasSliders: monitors.some(({ mode }) => mode === 'slider'),
    steered: steered.length > 0 || !listening(all) ? steered : sprites(moving),
    texts: unique(texts.length > 0 ? texts : otherTexts()).slice(0, MOST_TEXTS),
    compared: unique(answered.flatMap((block) => dataId(block) ?? [])),
    modes: unique(modesIn(all)),
    hidden: targets.flatMap((target) => hiddenIds(snapshot, target)),
    tests: byTarget.flatMap((blocks, target) => blocks.flatMap((block) => testOf(block, target))),
  };
}
