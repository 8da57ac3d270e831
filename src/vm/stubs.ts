// Stand-ins for the blocks of extensions whose code cannot be had or run. They do nothing, and their calls are logged.
import { prefixOf } from '../blocks/prefixes.ts';
import type { Note, StubbedBlock } from '../driver/result.ts';
import type { LoadedTarget, TurboWarp } from './turbowarp.ts';

const KEPT_CALLS = 20;
const SHOWN_BLOCKS = 8;
const SHOWN_CHARS = 80;

export const stubAdvice = (ids: string[]): string =>
  `To play with those blocks doing nothing, give stub: ${JSON.stringify(ids)} (${ids.map((id) => `--stub ${id}`).join(' ')}).`;

/** Only its place in a script tells a block's shape. One that is only ever on top is taken for a hat, and never starts. */
function shapesIn(targets: LoadedTarget[], ids: string[]): Map<string, string> {
  const shapes = new Map<string, string>();
  for (const { _blocks } of targets.map(({ blocks }) => blocks)) {
    const mark = (blockId: string | null | undefined, shape: string) => {
      const { opcode = '', shadow } = _blocks[blockId ?? ''] ?? {};
      if (!shadow && ids.includes(prefixOf(opcode)) && (shapes.get(opcode) ?? 'event') === 'event')
        shapes.set(opcode, shape);
    };
    for (const { id, next, inputs } of Object.values(_blocks)) {
      mark(id, 'event');
      mark(next, 'command');
      for (const name in inputs) mark(inputs[name]!.block, name.startsWith('SUBSTACK') ? 'command' : 'reporter');
    }
  }
  return shapes;
}

export class Stubs {
  private readonly log = new Map<string, StubbedBlock>();
  /** Tells the frame of a call. */
  frame = (): number => 0;

  constructor(readonly ids: string[] = []) {}

  /** Call before the targets are on the stage. */
  install({ runtime }: TurboWarp, targets: LoadedTarget[]): void {
    const shapes = this.ids.length ? [...shapesIn(targets, this.ids)] : [];
    // Gandi's hats hand values to their scripts by this block.
    if (this.ids.length) runtime._primitives.ccw_hat_parameter ??= () => '';
    for (const id of this.ids) {
      const blocks = shapes
        .filter(([opcode]) => prefixOf(opcode) === id)
        .map(([opcode, blockType]) => ({
          opcode: opcode.slice(id.length + 1),
          blockType,
          text: opcode,
          isEdgeActivated: false,
          func: ({ mutation, ...inputs }: Record<string, unknown>) => {
            runtime.busy = true;
            this.record(opcode, inputs);
            return blockType === 'reporter' ? '' : undefined;
          },
        }));
      runtime._registerExtensionPrimitives({ id, name: id, blocks, menus: {} });
    }
  }

  blocks = (): StubbedBlock[] => structuredClone([...this.log.values()]);

  notes(): Note[] {
    if (this.ids.length === 0) return [];
    const called = [...this.log.values()].map(({ opcode, times }) => `${opcode} ×${times}`);
    const more = called.length > SHOWN_BLOCKS ? ` and ${called.length - SHOWN_BLOCKS} more` : '';
    const calls = called.length ? `Called: ${called.slice(0, SHOWN_BLOCKS).join(', ')}${more}.` : 'None was called.';
    return [stubbedNote(this.ids, ` ${calls}`)];
  }

  private record(opcode: string, given: Record<string, unknown>): void {
    const entry = this.log.get(opcode) ?? { opcode, times: 0, calls: [] };
    this.log.set(opcode, entry);
    if (entry.times++ >= KEPT_CALLS) return;
    const inputs = Object.entries(given).map(([name, value]) => [name, String(value).slice(0, SHOWN_CHARS)]);
    entry.calls.push({ frame: this.frame(), inputs: Object.fromEntries(inputs) });
  }
}

export const stubbedNote = (ids: string[], more = ''): Note => ({
  kind: 'stubbed',
  message: `The blocks of ${ids.join(', ')} were stubbed: they did nothing and gave empty text, so this is not the real game.${more}`,
});
