import { GandiError } from '../../base/errors.ts';
import type { Value } from '../../project/model.ts';
import type { Note } from '../result.ts';
import { StoredObject } from '../stored/read.ts';
import { codeOf, plainOf } from '../stored/show.ts';
import { Unsettable, Writer } from '../stored/write.ts';
import { valueText, type Expression, type Part } from './expression.ts';
import { memoryOf } from './functions.ts';
import { indexIn, keyIn } from './members.ts';
import { partOf, type Reader } from './reader.ts';
import type { Actor, Data } from './scene.ts';

/** `place` is a name of the source, a part of one, or one of `SETTERS`. The value is plain JSON. */
export type Setting = { place: Expression; value: unknown } | { broadcast: string };

/** Each takes the holder of a place, and a value of the right type. */
export const SETTERS = {
  read: (data: Data, value: Value | Value[]) =>
    Object.assign(data, Array.isArray(value) ? { value: [...value], _monitorUpToDate: false } : { value }),
  x: (actor: Actor, x: number) => actor.setXY(x, actor.y),
  y: (actor: Actor, y: number) => actor.setXY(actor.x, y),
  direction: (actor: Actor, direction: number) => actor.setDirection(direction),
  size: (actor: Actor, size: number) => actor.setSize(size),
  visible: (actor: Actor, visible: boolean) => actor.setVisible(visible),
  costume: (actor: Actor, name: string) => actor.setCostume(actor.getCostumes().findIndex((it) => it.name === name)),
};

export const PARTS: readonly Expression['op'][] = ['field', 'index', 'get'];

function setPart({ op, args }: Expression, holder: unknown, value: unknown, reader: Reader): void {
  const key = reader.closure(args[1]!)();
  const placeIn = ({ length }: { length: number }) => {
    if (Number.isInteger(Number(key)) && Number(key) >= 0 && Number(key) <= length) return Number(key);
    throw new Unsettable(`the array's length is ${length}. Set an item that it has, or the next one.`);
  };
  if (Array.isArray(holder) && args[0]!.op !== 'read') throw new Unsettable('that is a copy, and no part of the game.');
  if (Array.isArray(holder))
    return void SETTERS.read(reader.closure(args[0]!.args[0]!)() as Data, holder.toSpliced(placeIn(holder), 1, value));
  if (!(holder instanceof StoredObject))
    throw new Unsettable(`${args[0]!.text} is ${String(holder)}, and no record or array.`);
  const writer = new Writer(holder.memory, holder.layouts);
  if (op === 'get') return writer.setEntry(holder, indexIn(holder.collection()!.keys.items(), key), key, value);
  if (holder.layout.items) return writer.setPart(holder, placeIn(holder), value);
  const own = op === 'field' ? holder.sort().keys.find((it) => it === key) : keyIn(holder, key);
  if (own === undefined) throw new Unsettable(`that record has no field ${JSON.stringify(key)}.`);
  writer.setPart(holder, holder.placeOf(own), value);
}

function put(place: Expression, value: unknown, reader: Reader): void {
  if (reader.scene.remote) return reader.scene.remote.takeSetting();
  const { op, args, stored } = place;
  const holder = reader.closure(stored ? args[0]!.args[0]! : args[0]!)();
  if (holder === undefined)
    throw new Unsettable(`there is no such ${PARTS.includes(op) ? 'object' : 'clone'} yet. Play on first.`);
  if (stored) new Writer(memoryOf(holder as Actor), stored.layouts).setName(stored, value);
  else if (PARTS.includes(op)) setPart(place, holder, value, reader);
  else (SETTERS[op as keyof typeof SETTERS] as (holder: unknown, value: unknown) => void)(holder, value);
}

const WHOLE = { items: Infinity, values: 10_000 };

/** The same for two values that Scratch cannot tell apart. */
const spelled = (value: unknown): string =>
  Array.isArray(value)
    ? JSON.stringify(value.map(String))
    : typeof value === 'object'
      ? codeOf(plainOf(value, WHOLE))
      : String(value);

/** Values that a step puts in place by hand. It watches for the project putting them back. */
export class Setup {
  /** As they were just afterwards, since the stage's edges and size limits still apply. */
  readonly staged: Part[] = [];
  readonly notes: Note[] = [];
  private changed: { read: () => string; old: string; was: Part }[] = [];

  constructor(settings: Setting[], reader: Reader) {
    for (const setting of settings) {
      if ('broadcast' in setting) {
        reader.scene.runtime.startHats('event_whenbroadcastreceived', { BROADCAST_OPTION: setting.broadcast });
        this.staged.push({ text: 'broadcast', value: setting.broadcast });
      } else this.set(setting.place, setting.value, reader);
    }
  }

  afterFrame(frames: number): void {
    this.changed = this.changed.filter(({ read, old, was }) => {
      if (read() !== old) return true;
      const message =
        `The project put ${was.text} back to ${valueText(was)} by frame ${frames}. ` +
        'If that was part of its starting up, play those frames first and stage the value afterwards.';
      this.notes.push({ kind: 'setup-undone', message });
      return false;
    });
  }

  private set(place: Expression, value: unknown, reader: Reader): void {
    const text = place.text!;
    const now = reader.closure(place);
    const read = () => spelled(now());
    const [old, was] = [read(), partOf(text, now(), place)];
    try {
      put(place, value, reader);
    } catch (error) {
      throw error instanceof Unsettable
        ? new GandiError('E_INPUT', `The setup cannot set ${text}: ${error.message}`)
        : error;
    }
    this.staged.push(partOf(text, now(), place));
    if (read() !== old) this.changed.push({ read, old, was });
  }
}
