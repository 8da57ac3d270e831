// The kinds of value that a variable may hold, as bits. They decide whether `+` adds or joins, so the printer and the
// compiler must agree on them. This file finds them in blocks, and compile/infer/ finds them in pages.
import { remembered, type Lazy } from '../base/lazy.ts';
import { blockByOpcode, isBuiltInProperty } from '../blocks/index.ts';
import { STAGE_ALIAS, type Target } from '../project/model.ts';
import {
  dataFinder,
  definitionOf,
  literalOf,
  scriptsOf,
  shownIn,
  signatureOf,
  walk,
  type Block,
  type DataFinder,
  type DataKind,
  type Input,
} from '../project/scripts/index.ts';
import { inputTypes } from './functions.ts';
import { BOOLEAN, EMPTY, LETTERS, NULL, NUMBER, OBJECT, TEXT, UNDEFINED } from './kind-bits.ts';
import { isBareNumber, PARAMETER_OPCODES } from './syntax.ts';

export * from './kind-bits.ts';

/** What `typeof` says. */
export const TYPE_NAMES: ReadonlyMap<string, number> = new Map(
  Object.entries({ number: NUMBER, string: TEXT, boolean: BOOLEAN, undefined: UNDEFINED, object: NULL | OBJECT }),
);

/** The kinds of each variable, list, parameter and result, by its key. */
export type Kinds = ReadonlyMap<string, number>;

/** What is put into `to`: a kind, or whatever another key holds. */
export type Flow = [to: string, from: number | string];

export const dataKey = (owner: Target, kind: DataKind, id: string): string =>
  `${owner.isStage ? '' : owner.name}/${kind}/${id}`;

/** Scratch stores typed-in numbers as text, so text that reads as a number counts as one. */
export function kindOfSaved(value: unknown): number {
  if (Array.isArray(value)) return kindOfItems(value);
  if (typeof value === 'boolean') return BOOLEAN;
  return typeof value !== 'string' || isBareNumber(value) ? NUMBER : value ? LETTERS : EMPTY;
}

const kindOfItems = remembered((items: unknown[]): number =>
  items.reduce((kinds: number, item) => kinds | kindOfSaved(item), 0),
);

const TEXT_REPORTERS = new Set(
  `operator_join operator_letter_of sensing_answer sensing_username data_listcontents tw_getLastKeyPressed
   translate_getTranslate translate_getViewerLanguage`.split(/\s+/),
);

type Surroundings = { stage: Target; sprites: readonly Target[] };

/** What a reporter gives that reads no variable, list or parameter. An extension's counts as a number. */
export function kindOfReporter(opcode: string, numberOrName?: string): number {
  if (TEXT_REPORTERS.has(opcode) || numberOrName === 'name') return TEXT;
  return blockByOpcode(opcode)?.shape === 'boolean' ? BOOLEAN : NUMBER;
}

/** The same, also for the one that reads from another sprite. */
export function reported(opcode: string, choice: (name: string) => string | undefined, around: Surroundings): Flow[1] {
  if (opcode !== 'sensing_of') return kindOfReporter(opcode, choice('NUMBER_NAME'));
  const [property = '', name] = [choice('PROPERTY'), choice('OBJECT')];
  if (isBuiltInProperty(name === STAGE_ALIAS, property)) return property.endsWith('name') ? TEXT : NUMBER;
  const owner = name === STAGE_ALIAS ? around.stage : around.sprites.find((sprite) => sprite.name === name);
  const id = Object.keys(owner?.variables ?? {}).find((it) => owner!.variables[it]![0] === property);
  return id === undefined ? NUMBER : dataKey(owner!, 'variable', id);
}

/** Says where the value in an input comes from, in one target's blocks. */
export class Origins {
  private readonly find: DataFinder;

  constructor(
    private readonly target: Target,
    private readonly around: Surroundings,
  ) {
    this.find = dataFinder(target, around.stage);
  }

  /** The key of the variable or list that a block names. */
  data({ fields }: Block): string | undefined {
    const field = fields.VARIABLE ?? fields.LIST;
    const data = field && this.find(fields.VARIABLE ? 'variable' : 'list', field);
    return data && dataKey(data.global ? this.around.stage : this.target, data.kind, data.id);
  }

  /** With no name, the key of the custom block's result. */
  static parameterOf(target: Target, proccode: string | undefined, name?: string): string {
    return `${target.name}/${JSON.stringify([proccode, name])}`;
  }

  parameter(proccode: string | undefined, name?: string): string {
    return Origins.parameterOf(this.target, proccode, name);
  }

  /** `proccode` is that of the custom block in which the input stands. */
  of(input: Input | undefined, proccode: string | undefined): Flow[1] {
    const [block] = shownIn(input);
    const literal = block ? literalOf(block) : '';
    if (literal !== undefined) return kindOfSaved(literal);
    const { opcode, fields, inputs } = block!;
    if (opcode === 'data_variable' || opcode === 'data_itemoflist') return this.data(block!) ?? NUMBER;
    if (opcode === PARAMETER_OPCODES.param) return this.parameter(proccode, fields.VALUE?.value);
    if (opcode.startsWith('procedures_call')) return this.parameter(signatureOf(block!)?.proccode);
    return reported(opcode, (name) => (fields[name] ?? shownIn(inputs[name])[0]?.fields[name])?.value, this.around);
  }
}

export interface Flows {
  flows: Flow[];
  /** Every key that the target's blocks read or write. */
  keys: Set<string>;
}

/** Of one script. `namesIn` has the names of each custom block's inputs, and `keys` gains all that the script names. */
export function flowsIn(
  blocks: Block[],
  origins: Origins,
  namesIn: ReadonlyMap<string | undefined, string[] | undefined>,
  keys = new Set<string>(),
): Flow[] {
  const [flows, proccode] = [[] as Flow[], definitionOf(blocks[0]!)?.proccode];
  const put = (to: string, input: Input | undefined) => flows.push([to, origins.of(input, proccode)]);
  walk(blocks, (block) => {
    const { opcode, inputs } = block;
    const key = opcode === 'sensing_of' ? origins.of({ blocks: [block] }, proccode) : origins.data(block);
    if (typeof key === 'string') {
      keys.add(key);
      if (opcode === 'data_setvariableto') put(key, inputs.VALUE);
      else if (opcode === 'data_changevariableby' || opcode === 'control_for_each') flows.push([key, NUMBER]);
      else if (/^data_(addto|insertat|replaceitemof)list$/.test(opcode)) put(key, inputs.ITEM);
    } else if (opcode === 'procedures_return') put(origins.parameter(proccode), inputs.VALUE ?? inputs.RETURN);
    else if (opcode.startsWith('procedures_call')) {
      const call = signatureOf(block);
      const names = namesIn.get(call?.proccode) ?? [];
      inputTypes(call?.proccode ?? '').forEach((type, place) => {
        if (type !== 'b') put(origins.parameter(call!.proccode, names[place]), inputs[call!.argumentIds[place]!]);
      });
    }
  });
  return flows;
}

const kept = new WeakMap<Target['blocks'], Flows & { from: unknown[] }>();

export function flowsOf(target: Target, around: Surroundings): Flows {
  const { stage, sprites } = around;
  const owners = [target, stage, ...sprites];
  const from = [target.name, ...owners.flatMap(({ name, variables, lists }) => [name, variables, lists])];
  const known = kept.get(target.blocks);
  if (known?.from.length === from.length && known.from.every((part, at) => part === from[at])) return known;

  const origins = new Origins(target, around);
  const [flows, keys] = [[] as Flow[], new Set<string>()];
  for (const [id, [, value]] of Object.entries(target.variables))
    flows.push([dataKey(target, 'variable', id), kindOfSaved(value)]);
  for (const [id, [, items]] of Object.entries(target.lists))
    flows.push([dataKey(target, 'list', id), kindOfSaved(items)]);
  const definitions = scriptsOf(target).map(({ blocks }) => definitionOf(blocks[0]!));
  const namesIn = new Map(definitions.toReversed().map((it) => [it?.proccode, it?.argumentNames]));
  for (const { blocks } of scriptsOf(target))
    for (const flow of flowsIn(blocks, origins, namesIn, keys)) flows.push(flow);
  for (const [to] of flows) keys.add(to);
  const found = { flows, keys, from };
  kept.set(target.blocks, found);
  return found;
}

/** Where all that flows ends up. */
export function kindsFrom(flows: readonly Flow[]): Kinds {
  const kinds = new Map<string, number>();
  const followers = new Map<string, string[]>();
  for (const [to, from] of flows)
    if (typeof from === 'string') (followers.get(from) ?? followers.set(from, []).get(from)!).push(to);
  const pending = flows.filter((flow): flow is [string, number] => typeof flow[1] === 'number');
  for (let next = pending.pop(); next; next = pending.pop()) {
    const [key, added] = next;
    const had = kinds.get(key) ?? 0;
    if ((had | added) === had) continue;
    kinds.set(key, had | added);
    for (const follower of followers.get(key) ?? []) pending.push([follower, added]);
  }
  return kinds;
}

const allFlows = (around: Surroundings) =>
  [around.stage, ...around.sprites].flatMap((target) => flowsOf(target, around).flows);

const kindsBy = remembered((sprites: readonly Target[]) =>
  remembered((stage: Target) => kindsFrom(allFlows({ stage, sprites }))),
);

export const kindsInBlocks = ({ stage, sprites }: Surroundings): Kinds => kindsBy(sprites)(stage);

/** Source may say that "5" is text, which its blocks cannot. */
export function kindsWithText(source: Kinds, around: Surroundings): Kinds {
  const inBlocks = kindsInBlocks(around);
  const more = [...source].flatMap(([key, it]): Flow[] =>
    it & TEXT & ~(inBlocks.get(key) ?? 0) ? [[key, it & TEXT]] : [],
  );
  return more.length ? kindsFrom([...allFlows(around), ...more]) : inBlocks;
}

/** The kinds by which scripts are printed. The compiler finds no text where these have none. */
export const kindsAssumed = (world: Surroundings & { kinds?: Lazy<Kinds> }): Kinds =>
  world.kinds?.() ?? kindsInBlocks(world);

/** As much of some kinds as a page in the plain core can tell. */
export const readingOf = (kinds = 0): number =>
  kinds & TEXT ? kinds | TEXT : kinds & ~(NUMBER | BOOLEAN) ? kinds : kinds & BOOLEAN;

/** Whether a page in the plain core means the same by a variable of either kinds. */
export const readAlike = (a?: number, b?: number): boolean => readingOf(a) === readingOf(b);
