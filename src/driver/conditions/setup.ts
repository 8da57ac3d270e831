import { GandiError } from '../../base/errors.ts';
import type { Value } from '../../project/model.ts';
import type { Note } from '../result.ts';
import type { Expression, Part } from './expression.ts';
import { shown, type Reader } from './reader.ts';
import type { Actor, Data } from './scene.ts';

/** `place` is a variable, a list or one of `SETTERS`. */
export type Setting = { place: Expression; value: Value | Value[] } | { broadcast: string };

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

const isSame = (one: unknown, other: unknown): boolean =>
  Array.isArray(one) && Array.isArray(other)
    ? one.length === other.length && one.every((item, at) => isSame(item, other[at]))
    : String(one) === String(other);

/** Values that a step puts in place by hand. It watches for the project putting them back. */
export class Setup {
  /** As they were just afterwards, since the stage's edges and size limits still apply. */
  readonly staged: Part[] = [];
  readonly notes: Note[] = [];
  private changed: { text: string; read: () => unknown; old: unknown }[] = [];

  constructor(settings: Setting[], reader: Reader) {
    for (const setting of settings) {
      if ('broadcast' in setting) {
        reader.scene.runtime.startHats('event_whenbroadcastreceived', { BROADCAST_OPTION: setting.broadcast });
        this.staged.push({ text: 'broadcast', value: setting.broadcast });
      } else this.set(setting.place, setting.value, reader);
    }
  }

  afterFrame(frames: number): void {
    this.changed = this.changed.filter(({ text, read, old }) => {
      if (!isSame(read(), old)) return true;
      const message =
        `The project put ${text} back to ${JSON.stringify(shown(old))} by frame ${frames}. ` +
        'If that was part of its starting up, play those frames first and stage the value afterwards.';
      this.notes.push({ kind: 'setup-undone', message });
      return false;
    });
  }

  private set(place: Expression, value: Value | Value[], reader: Reader): void {
    const text = place.text!;
    const holder = reader.closure(place.args[0]!)();
    if (!holder)
      throw new GandiError('E_INPUT', `The setup cannot set ${text}: there is no such clone yet. Play on first.`);
    const read = reader.closure(place);
    const old = read();
    (SETTERS[place.op as keyof typeof SETTERS] as (holder: unknown, value: unknown) => void)(holder, value);
    this.staged.push({ text, value: shown(read()) });
    if (!isSame(read(), old)) this.changed.push({ text, read, old });
  }
}
