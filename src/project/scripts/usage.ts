import { remembered } from '../../base/lazy.ts';
import type { BlockJson, Primitive, ProjectJson, Target } from '../model.ts';
import type { DataKind } from './references.ts';
import { stretchesOf, type Stretch } from './stretches.ts';
import type { Field } from './tree.ts';

/** What a target's blocks mention, including those that no one can see. */
export interface Usage {
  opcodes: Set<string>;
  /** Every dropdown value, and the name and id of every variable and list. */
  names: Set<string>;
  /** Names by id. */
  messages: Map<string, string>;
  /** What a block shows on the stage. */
  shown: [DataKind, Field][];
  /** Whose form its return blocks have. */
  returns?: 'turbowarp' | 'gandi';
  /** It defines or calls one of Gandi's global custom blocks. */
  hasGlobalBlocks?: boolean;
}

const noUsage = (): Usage => ({ opcodes: new Set(), names: new Set(), messages: new Map(), shown: [] });

const usageOfStretch = remembered((stretch: Stretch): Usage => {
  const usage = noUsage();
  const mention = (value: unknown, id: unknown, isMessage: boolean) => {
    usage.names.add(String(value));
    if (typeof id !== 'string') return;
    if (isMessage) usage.messages.set(id, String(value));
    else usage.names.add(id);
  };
  const primitive = (held: unknown) => {
    if (Array.isArray(held) && held[0] > 10) mention(held[1], held[2], (held as Primitive)[0] === 11);
  };
  for (const [, json] of stretch) {
    primitive(json);
    const { opcode, fields, inputs, mutation } = (json ?? {}) as BlockJson;
    if (typeof opcode !== 'string') continue;
    usage.opcodes.add(opcode);
    for (const name in fields) mention(fields[name]?.[0], fields[name]?.[1], name === 'BROADCAST_OPTION');
    for (const name in inputs) {
      primitive(inputs[name]?.[1]);
      primitive(inputs[name]?.[2]);
    }
    if (opcode === 'data_showvariable' || opcode === 'data_showlist') {
      const [value, dataId] = fields?.VARIABLE ?? fields?.LIST ?? [];
      usage.shown.push([fields?.LIST ? 'list' : 'variable', { value: String(value), id: dataId ?? undefined }]);
    }
    const [isGlobal, isReporter] = [mutation?.isglobal, mutation?.isreporter].map((it) => String(it) === 'true');
    if (isGlobal) usage.hasGlobalBlocks = true;
    if (isGlobal || isReporter || (opcode === 'procedures_return' && inputs?.RETURN)) usage.returns = 'gandi';
    else if (opcode === 'procedures_return' || mutation?.return) usage.returns ??= 'turbowarp';
  }
  return usage;
});

const usageIn = remembered((blocks: Target['blocks']): Usage => {
  const all = noUsage();
  for (const { opcodes, names, messages, shown, returns, hasGlobalBlocks } of stretchesOf(blocks).map(usageOfStretch)) {
    for (const opcode of opcodes) all.opcodes.add(opcode);
    for (const name of names) all.names.add(name);
    for (const entry of messages) all.messages.set(...entry);
    for (const one of shown) all.shown.push(one);
    if (returns && all.returns !== 'gandi') all.returns = returns;
    if (hasGlobalBlocks) all.hasGlobalBlocks = true;
  }
  return all;
});

export const usageOf = ({ blocks }: Target): Usage => usageIn(blocks);

/** Of every block and monitor. An editor loads an extension for each prefix among them, even of a block that no one can see. */
export const opcodesOf = ({ targets, monitors }: ProjectJson): string[] => [
  ...new Set([...targets.flatMap((it) => [...usageOf(it).opcodes]), ...monitors.map((it) => String(it.opcode))]),
];
