// What the VM can play truthfully here, and what it cannot.
import { GandiError } from '../base/errors.ts';
import type { Note } from '../driver/result.ts';
import { nameOf } from '../driver/state.ts';
import type { ProjectJson } from '../project/model.ts';
import { stubAdvice } from './stubs.ts';
import type { LoadedTarget, TurboWarp, TurboWarpRuntime, VmBlock, VmCostume } from './turbowarp.ts';

/** Editors drop every backspace character as they read project.json. */
export function parseProject(text: string): ProjectJson {
  const withoutBackspaces = () => text.replace(/\\./g, (escape) => (escape === '\\b' ? '' : escape));
  return JSON.parse(text.includes('\\b') ? withoutBackspaces() : text) as ProjectJson;
}

export function unloadable(cause: Error): never {
  if (cause instanceof GandiError) throw cause;
  throw new GandiError('E_BAD_PROJECT', `TurboWarp cannot load this project (${cause.message}). Check it for damage.`);
}

/** Refuses a target with no costume, and gives a note on the costumes whose files are lost. */
export function admitCostumes(targets: LoadedTarget[], isLost: (costume: VmCostume) => boolean): Note[] {
  const lost = targets.flatMap((target) => {
    const { costumes } = target.sprite;
    const name = JSON.stringify(target.getName());
    if (costumes.length === 0) throw new GandiError('E_BAD_PROJECT', `${name} has no costume. Give it one.`);
    return costumes.filter(isLost).map((costume) => `${JSON.stringify(costume.name)} of ${name}`);
  });
  if (lost.length === 0) return [];
  const others = lost.length > 1 ? ` and of ${lost.length - 1} more` : '';
  const message = `A grey square stood in for the missing file of the costume ${lost[0]}${others}.`;
  return [{ kind: 'missing-costume', message }];
}

const unplugged = (device: string): Note => ({
  kind: 'unplugged',
  message: `No ${device} is connected, so its blocks acted as they do when it is unplugged.`,
});

const EXTENSION_NOTES = new Map<string, Note>([
  [
    'translate',
    {
      kind: 'offline',
      message: 'A run is offline, so Translate waits 10 game seconds and gives its text back unchanged.',
    },
  ],
  [
    'text2speech',
    { kind: 'offline', message: 'A run is offline, so Text to Speech waits 10 game seconds in silence.' },
  ],
  ['videoSensing', unplugged('camera')],
  ['microbit', unplugged('micro:bit')],
  ['ev3', unplugged('LEGO EV3')],
  ['boost', unplugged('LEGO BOOST')],
  ['wedo2', unplugged('LEGO WeDo 2.0')],
  ['gdxfor', unplugged('Go Direct sensor')],
]);

const OTHER_PLAYER = 'Play it with runner "host-stage" in the editor that made it';

/** Notes on the extensions that need the outside world, and on those of others. */
export function extensionNotes(ids: Iterable<string>, thirdParty: string[]): Note[] {
  const notes = [...ids].flatMap((id) => EXTENSION_NOTES.get(id) ?? []);
  if (thirdParty.length === 0) return notes;
  const message = `The third-party code of ${thirdParty.join(', ')} ran. It may act otherwise with a network, devices or stored data.`;
  return [...notes, { kind: 'third-party', message }];
}

/** The VM writes a dash for any odd character, such as a dot. */
export const idInVm = (id: string): string => id.replace(/[^\w-]/g, '-');

/** The VM's `ids` without the `given` ones. */
export function except({ runtime }: TurboWarp, ids: Set<string>, given: string[]): Set<string> {
  const spelt = given.map(idInVm);
  // To Gandi this block is no extension's.
  if (runtime.getOpcodeFunction('ccw_hat_parameter')) spelt.push('ccw');
  return new Set([...ids].filter((id) => !spelt.includes(id)));
}

/** Refuses extensions that are not the VM's own. */
export function admitExtensions(vm: TurboWarp, ids: Set<string>): Note[] {
  const extensions = [...ids].filter((id) => !vm.extensionManager.isBuiltinExtension(id));
  if (extensions.length === 0) return extensionNotes(ids, []);
  throw new GandiError(
    'E_UNSUPPORTED',
    `This project uses the third-party extension${extensions.length > 1 ? 's' : ''} ${extensions.map((id) => JSON.stringify(id)).join(', ')}. ` +
      `Runner "browser" plays those whose code can be had, and "fast" plays none. ${OTHER_PLAYER} if it needs that editor. ${stubAdvice(extensions)}`,
    { extensions },
  );
}

/** The compiler takes any input with one field and nothing else for a menu. */
const isMenu = ({ inputs, fields }: VmBlock) => Object.keys(inputs).length === 0 && Object.keys(fields).length === 1;

/** The id of the first block in a script that the VM would pass over without a word. */
function skippedBlock(runtime: TurboWarpRuntime, target: LoadedTarget, topBlockId: string): string | undefined {
  const blocks = target.blocks._blocks;
  const isKnown = ({ opcode }: VmBlock) => runtime.getOpcodeFunction(opcode) || runtime.getIsHat(opcode);
  const top = blocks[topBlockId]!;
  // Loose blocks never run, but an unknown one with blocks under it may be another editor's hat.
  const runs = runtime.getIsHat(top.opcode) || top.opcode === 'procedures_definition' || (!isKnown(top) && top.next);
  if (!runs) return undefined;
  const reached = new Map([[topBlockId, 'statement']]);
  for (const [id, place] of reached) {
    const block = blocks[id];
    if (!block || block.shadow) continue;
    if (!(isKnown(block) || (place === 'value' && isMenu(block)))) return id;
    if (block.next) reached.set(block.next, 'statement');
    for (const name in block.inputs) {
      const held = block.inputs[name]!.block;
      if (held) reached.set(held, name.startsWith('SUBSTACK') ? 'statement' : 'value');
    }
  }
  return undefined;
}

/** Refuses a project in which a script that can run has a block that the VM does not know. */
export function admitBlocks(runtime: TurboWarpRuntime): void {
  for (const target of runtime.targets) {
    for (const topBlockId of target.blocks.getScripts()) {
      const blockId = skippedBlock(runtime, target, topBlockId);
      if (blockId === undefined) continue;
      const { opcode } = target.blocks._blocks[blockId]!;
      throw new GandiError(
        'E_UNSUPPORTED',
        `${JSON.stringify(target.getName())} uses the block ${JSON.stringify(opcode)}, which TurboWarp would skip. ${OTHER_PLAYER}, or replace that block.`,
        { opcode, target: nameOf(target), topBlockId, blockId },
      );
    }
  }
}
