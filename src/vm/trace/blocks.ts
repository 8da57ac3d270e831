// Follows a run block by block, to count the work of each script and to name the block behind each change.
import { remembered } from '../../base/lazy.ts';
import type { Actor, Scene } from '../../driver/conditions/scene.ts';
import type { VmThread } from '../../driver/machine.ts';
import { nameOf } from '../../driver/state.ts';
import type { IrNode } from '../compiler.ts';
import { compilerOf } from '../hook.ts';
import { addMarker } from '../markers.ts';
import type { TurboWarp } from '../turbowarp.ts';
import { sensorFor, type Difference, type ListEdit, type Sensor, type Subject } from './changes.ts';

export interface BlockName {
  target: string;
  blockId: string;
}

export interface Change extends Difference {
  frame: number;
  /** A place in the list of subjects. */
  subject: number;
  /** Whose value it is, where that is a clone's. A sprite's clones count from 1 as they are made. */
  clone?: number;
  /** Absent for a setup. `script` is the hat's id, and `clone` is the one that ran it. */
  by?: BlockName & { script: string; clone?: number };
}

export interface ScriptWork extends BlockName {
  blocks: number;
  mostInFrame: number;
  busiestFrame: number;
}

export interface BlockTrace {
  changes: Change[];
  /** Counts every change, including those that are not kept. */
  changers: { subject: number; by?: BlockName; times: number }[];
  scripts: ScriptWork[];
  blocks: (BlockName & { times: number })[];
}

/** For each target, the block under which each of these is counted. Null is for the line that called it. */
export type StandIns = (readonly [target: string, [blockId: string, standIn: string | null][]])[];

const MOST_CHANGES = 10_000;
/** In place of a block's number, for a helper's. */
const CALLER = -1;

type Place = BlockName & { times: number };
type Work = ScriptWork & { frame: number; inFrame: number };
type Thread = VmThread & { target: Actor; isCompiled: boolean; place?: Place; work?: Work; hasWritten?: boolean };

export class BlockTracer {
  /** The line that called the helper that stopped the game. */
  haltedAt?: BlockName;
  private readonly changes: Change[] = [];
  private readonly changers: BlockTrace['changers'] = [];
  /** By the block, or else the script that was not compiled, and then by subject. */
  private readonly changersBy = new Map<BlockName | undefined, BlockTrace['changers']>();
  private readonly places: Place[] = [];
  private readonly placeNumbers = new Map<string, number>();
  private readonly works = new Map<string, Work>();
  private readonly sensorsOf = remembered((actor: Actor) => {
    const name = actor.isStage ? undefined : actor.getName();
    return [...this.subjects.entries()]
      .filter(([, { sprite }]) => sprite === name)
      .map(([at, subject]): [subject: number, sensor: Sensor] => [at, sensorFor(this.scene, actor, subject)]);
  });
  private readonly cloneNumbers = new WeakMap<Actor, number>();
  private readonly stage: Actor;

  /** Make it before any script has run. Nothing before frame `from` is noted. */
  constructor(
    vm: TurboWarp,
    private readonly scene: Scene,
    private readonly subjects: Subject[],
    private readonly from: number,
    standIns: StandIns,
  ) {
    this.stage = scene.runtime.targets.find(({ isStage }) => isStage)!;
    this.markBlocks(vm, new Map(standIns.map(([target, blocks]) => [target, new Map(blocks)])));
    this.followThreads();
    this.numberClones();
  }

  /** Only a setup changes anything between frames. */
  betweenFrames(): void {
    if (this.subjects.length) for (const actor of this.scene.runtime.targets) this.sense(actor, 'any', undefined, true);
  }

  /** The line that a script is at. A monitor has none, and nor has a script that only frees memory. */
  readonly placeOf = (thread: VmThread): BlockName | undefined => (thread as Thread).place;

  result(): BlockTrace {
    return {
      changes: this.changes,
      changers: this.changers,
      scripts: [...this.works.values()].filter(({ blocks }) => blocks > 0).map(({ frame, inFrame, ...work }) => work),
      blocks: this.places.filter(({ times }) => times > 0),
    };
  }

  /** Compiled scripts call this as a block starts, and for each turn of a loop. */
  enter(thread: Thread, number: number): void {
    const place = this.places[number] ?? thread.place;
    // Freeing memory in a script of its own is no work of any line.
    if (!place) return;
    if (thread.hasWritten && place !== thread.place) this.look(thread, 'none', true);
    thread.place = place;
    const frame = this.scene.frame() + 1;
    if (frame < this.from) return;
    const work = (thread.work ??= this.workOf(thread));
    if (work.frame !== frame) Object.assign(work, { frame, inFrame: 0 });
    if (++work.inFrame > work.mostInFrame) [work.mostInFrame, work.busiestFrame] = [work.inFrame, frame];
    work.blocks++;
    place.times++;
  }

  /** And this after a block that may have changed a subject. A custom block in one of its inputs may have run since it started. */
  leave(thread: Thread, number: number, edit: ListEdit): void {
    thread.place = this.places[number] ?? thread.place;
    thread.hasWritten = true;
    this.look(thread, edit, false);
  }

  private markBlocks(vm: TurboWarp, standIns: Map<string, Map<string, string | null>>): void {
    const { LIST_ADD, CONTROL_FOR } = compilerOf(vm).StackOpcode;
    const names = new Set(
      this.subjects.flatMap((it) => ('names' in it ? it.names : it.op === 'data' ? it.args[1] : [])),
    );
    const hasProperties = this.subjects.some((it) => 'op' in it && it.op !== 'data');
    const open: { number: number; node: IrNode }[] = [];
    // A busy game runs millions of blocks a frame, so only those that could matter get a look.
    const lookAfter = ({ number, node: { opcode, inputs } }: (typeof open)[number]) => {
      const data = (inputs.variable ?? inputs.list) as { name: string } | undefined;
      if (data ? !names.has(String(data.name)) : !hasProperties || inputs.condition) return '';
      const edit: ListEdit = opcode === LIST_ADD ? 'add' : inputs.list ? 'any' : 'none';
      return `runtime.tracer.leave(thread, ${number}, '${edit}');\n`;
    };
    // "for each" sets its variable on the way into its body.
    const lookAtCounter = (loop = open.at(-1)) => (loop && loop.node.opcode === CONTROL_FOR ? lookAfter(loop) : '');
    const enter = () => `runtime.tracer.enter(thread, ${open.at(-1)!.number});\n`;
    Object.assign(vm.runtime, { tracer: this });
    addMarker(vm, {
      before: ({ generator, id, node }) => {
        const look = lookAtCounter();
        const target = nameOf(generator.target);
        const blockId = standIns.get(target)?.get(id);
        open.push({ number: blockId === null ? CALLER : this.placeNumber({ target, blockId: blockId ?? id }), node });
        const halts = blockId === null && generator.target.blocks.getBlock(id)?.opcode === 'sensing_askandwait';
        return look + enter() + (halts ? 'runtime.tracer.haltedAt ??= thread.place;\n' : '');
      },
      after: () => lookAfter(open.pop()!),
      turn: () => lookAtCounter() + enter(),
    });
  }

  private followThreads(): void {
    const { sequencer } = this.scene.runtime;
    const { stepThread } = sequencer;
    sequencer.stepThread = (thread: Thread) => {
      this.sensorsOf(thread.target);
      stepThread.call(sequencer, thread);
      // A block such as glide pauses midway, and a script that was not compiled has no marks at all.
      this.look(thread, thread.isCompiled ? 'none' : 'any', !!thread.hasWritten || !thread.isCompiled);
    };
  }

  private numberClones(): void {
    const made = new Map<unknown, number>();
    this.scene.runtime.on('targetWasCreated', (clone: Actor) => {
      made.set(clone.sprite, (made.get(clone.sprite) ?? 0) + 1);
      this.cloneNumbers.set(clone, made.get(clone.sprite)!);
    });
  }

  private placeNumber(name: BlockName): number {
    const key = JSON.stringify(name);
    if (!this.placeNumbers.has(key)) this.placeNumbers.set(key, this.places.push({ ...name, times: 0 }) - 1);
    return this.placeNumbers.get(key)!;
  }

  private workOf({ target, topBlock }: Thread): Work {
    const name = { target: nameOf(target), blockId: topBlock };
    const key = JSON.stringify(name);
    if (!this.works.has(key))
      this.works.set(key, { ...name, blocks: 0, mostInFrame: 0, busiestFrame: 0, frame: 0, inFrame: 0 });
    return this.works.get(key)!;
  }

  /** A script can change only its own target and the stage. A stored value is whole only once a line has ended. */
  private look(thread: Thread, edit: ListEdit, hasEnded: boolean): void {
    if (this.subjects.length === 0) return;
    if (hasEnded) thread.hasWritten = false;
    this.sense(this.stage, edit, thread, hasEnded);
    if (thread.target !== this.stage) this.sense(thread.target, edit, thread, hasEnded);
  }

  private sense(actor: Actor, edit: ListEdit, thread: Thread | undefined, hasEnded: boolean): void {
    for (const [subject, sensor] of this.sensorsOf(actor)) {
      if (!hasEnded && 'names' in this.subjects[subject]!) continue;
      const difference = sensor(edit);
      const frame = this.scene.frame() + (thread ? 1 : 0);
      if (!difference || frame < this.from) continue;
      const cause = thread && (thread.place ?? this.workOf(thread));
      const block = cause && { target: cause.target, blockId: cause.blockId };
      if (!this.changersBy.has(cause)) this.changersBy.set(cause, []);
      const changer = (this.changersBy.get(cause)![subject] ??= { subject, by: block, times: 0 });
      if (changer.times++ === 0) this.changers.push(changer);
      if (this.changes.length === MOST_CHANGES) continue;
      const by = block && { ...block, script: thread.topBlock, clone: this.cloneNumbers.get(thread.target) };
      this.changes.push({ frame, subject, clone: this.cloneNumbers.get(actor), ...difference, by });
    }
  }
}
