// What an input can hold, worked out from all that is ever put into the variables, lists and parameters that it reads.
import { remembered } from '../base/lazy.ts';
import type { Stored } from '../project/edits/data.ts';
import { isOfGlyphs } from '../project/media/glyphs.ts';
import { stageOf, type Project, type Target } from '../project/model.ts';
import { definitionOf, signatureOf, type Block } from '../project/scripts/index.ts';
import { fixedIn, heldIn, running, storedIn } from './uses.ts';

/** Said only of what holds nothing but words. */
interface Contents {
  /** One of its values that no number looks like. */
  word?: string;
}

/** An input, with the script that it is in. */
export interface Slot {
  target: Target;
  hat: Block;
  block: Block;
  input: string;
}

/** A variable or list, or a key for a custom block's parameter or result. */
type Holder = Stored | string;

export const isWord = (text: unknown): boolean => typeof text === 'string' && Number.isNaN(Number(text));

/** What games join to make a number, such as a sign, a point or `0x`. */
const NUMBER_PART = /^([\s\d.+-]*|0[box][\da-f]*|\d*e[+-]?\d*)$/i;

const RESULT = -1;
const keyOf = ({ name, isStage }: Target, proccode: string, at: number) => `${at} ${isStage} ${name}\n${proccode}`;

function wordJoinedIn(block: Block | undefined): string | undefined {
  if (block?.opcode !== 'operator_join') return undefined;
  for (const name of ['STRING1', 'STRING2']) {
    const word = fixedIn(block, name) ?? wordJoinedIn(block.inputs[name]?.blocks[0]);
    if (word !== undefined && !NUMBER_PART.test(word)) return word;
  }
  return undefined;
}

const costumeNames = remembered(({ costumes }: Target): Contents | undefined =>
  costumes.every(({ name }) => isWord(name)) ? { word: costumes[0]?.name } : undefined,
);

const WRITES = {
  data_setvariableto: 'VALUE',
  data_addtolist: 'ITEM',
  data_insertatlist: 'ITEM',
  data_replaceitemoflist: 'ITEM',
};

const TEXT_PARTS: Record<string, string[]> = { operator_join: ['STRING1', 'STRING2'], operator_letter_of: ['STRING'] };

export class ContentsFinder {
  readonly #stage: Target;
  readonly #targets: Target[];
  readonly #writes = new Map<Holder | undefined, Slot[]>();
  readonly #counted = new Set<Holder | undefined>();
  readonly #known = new Map<Holder, Contents | undefined>();

  constructor(project: Project) {
    const stage = (this.#stage = stageOf(project));
    this.#targets = project.json.targets;
    const note = (holder: Holder | undefined, slot: Slot) =>
      (this.#writes.get(holder) ?? this.#writes.set(holder, []).get(holder)!).push(slot);
    for (const target of project.json.targets) {
      for (const [opcode, input] of Object.entries(WRITES)) {
        for (const { hat, block } of running(target, opcode))
          note(storedIn(block, target, stage), { target, hat, block, input });
      }
      for (const { block } of running(target, 'data_changevariableby', 'control_for_each'))
        this.#counted.add(storedIn(block, target, stage));
      for (const { hat, block } of running(target, 'procedures_call', 'procedures_call_with_return')) {
        const { proccode = '', argumentIds = [] } = signatureOf(block) ?? {};
        argumentIds.forEach((input, at) => note(keyOf(target, proccode, at), { target, hat, block, input }));
      }
      for (const { hat, block } of running(target, 'procedures_return')) {
        const [proccode, [input = '']] = [definitionOf(hat)?.proccode, Object.keys(block.inputs)];
        if (proccode) note(keyOf(target, proccode, RESULT), { target, hat, block, input });
      }
    }
  }

  /** One of its words. Undefined if it may be given anything else. */
  wordIn(slot: Slot): string | undefined {
    const source = this.#sourceOf(slot);
    return (typeof source === 'string' || Array.isArray(source) ? this.#inHolder(source) : source)?.word;
  }

  /** Every text that is typed in or saved, and may become all or part of what these inputs hold. */
  textsIn(first: Slot[], { inLists = true } = {}): string[] {
    const [slots, texts, reached] = [[...first], new Set<string>(), new Set<Holder>()];
    const reach = (holder: Holder) => {
      if (reached.has(holder) || (!inLists && typeof holder !== 'string' && Array.isArray(holder[1]))) return;
      reached.add(holder);
      if (typeof holder !== 'string') for (const saved of [holder[1]].flat()) texts.add(String(saved));
      for (const slot of this.#writes.get(holder) ?? []) slots.push(slot);
    };
    for (const slot of slots) {
      const held = heldIn(slot.block, slot.input);
      if (!held) texts.add(fixedIn(slot.block, slot.input)!);
      else if (Object.hasOwn(TEXT_PARTS, held.opcode))
        for (const input of TEXT_PARTS[held.opcode]!) slots.push({ ...slot, block: held, input });
      else if (/^looks_\w+numbername$/.test(held.opcode)) {
        const { costumes } = held.opcode === 'looks_costumenumbername' ? slot.target : this.#stage;
        for (const costume of costumes) if (!isOfGlyphs(costume)) texts.add(String(costume.name));
      } else this.#holdersReadBy(held, slot).forEach(reach);
    }
    return [...texts];
  }

  #holdersReadBy(held: Block, slot: Slot): Holder[] {
    if (held.opcode === 'sensing_of')
      return this.#targets
        .flatMap(({ variables }) => Object.values(variables))
        .filter(([name]) => name === held.fields.PROPERTY?.value);
    const source =
      held.opcode === 'data_listcontents' ? storedIn(held, slot.target, this.#stage) : this.#sourceOf(slot);
    return typeof source === 'string' || Array.isArray(source) ? [source] : [];
  }

  #inHolder(first: Holder): Contents | undefined {
    if (!this.#known.has(first)) this.#known.set(first, this.#gather(first));
    return this.#known.get(first);
  }

  #gather(first: Holder): Contents | undefined {
    const all: Contents = {};
    const reached = new Set([first]);
    for (const holder of reached) {
      if (this.#counted.has(holder)) return undefined;
      for (const source of this.#sourcesOf(holder)) {
        if (!source) return undefined;
        if (typeof source === 'string' || Array.isArray(source)) reached.add(source);
        else Object.assign(all, source);
      }
    }
    return all;
  }

  *#sourcesOf(holder: Holder): Generator<Holder | Contents | undefined> {
    if (this.#known.has(holder)) return yield this.#known.get(holder);
    if (typeof holder !== 'string')
      for (const saved of Array.isArray(holder[1]) ? holder[1] : [holder[1]]) yield contentsOf(saved);
    for (const slot of this.#writes.get(holder) ?? []) yield this.#sourceOf(slot);
  }

  #sourceOf({ target, hat, block, input }: Slot): Holder | Contents | undefined {
    const held = Object.hasOwn(block.inputs, input) ? block.inputs[input]!.blocks[0] : undefined;
    if (!held) return contentsOf(fixedIn(block, input));
    switch (held.opcode) {
      case 'data_variable':
      case 'data_itemoflist':
        return storedIn(held, target, this.#stage);
      case 'looks_costumenumbername':
        return held.fields.NUMBER_NAME?.value === 'name' ? costumeNames(target) : undefined;
      case 'argument_reporter_string_number': {
        const own = definitionOf(hat);
        const at = own?.argumentNames.lastIndexOf(held.fields.VALUE?.value ?? '') ?? -1;
        // Any sprite may call one of Gandi's global blocks.
        return own && at >= 0 && !own.flags.isglobal ? keyOf(target, own.proccode, at) : undefined;
      }
      case 'procedures_call':
      case 'procedures_call_with_return': {
        const key = keyOf(target, signatureOf(held)?.proccode ?? '', RESULT);
        return this.#writes.has(key) ? key : undefined;
      }
      default: {
        const word = wordJoinedIn(held);
        return word === undefined ? undefined : { word };
      }
    }
  }
}

const contentsOf = (value: unknown): Contents | undefined => (isWord(value) ? { word: String(value) } : undefined);
