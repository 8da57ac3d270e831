import type { Drawable } from './drawable.ts';

/** What is drawn over what. The VM names the groups: background, video, pen and sprite. */
export class Layers {
  /** From back to front. */
  readonly all: Drawable[] = [];
  private readonly groupSizes = new Map<string, number>();

  setGroups(names: string[]): void {
    for (const name of names) this.groupSizes.set(name, this.groupSizes.get(name) ?? 0);
  }

  add(drawable: Drawable, group: string): void {
    const { start, size } = this.range(group);
    this.all.splice(start + size, 0, drawable);
    this.groupSizes.set(group, size + 1);
  }

  remove(drawable: Drawable, group: string): void {
    this.all.splice(this.all.indexOf(drawable), 1);
    this.groupSizes.set(group, this.range(group).size - 1);
  }

  /** Moves a drawable as near to a place as its group allows. False if it was there already. */
  move(from: number, to: number, group: string): boolean {
    const { start, size } = this.range(group);
    const place = Math.trunc(Math.max(start, Math.min(to, start + size - 1)));
    if (place === from || from < start || from >= start + size) return false;
    this.all.splice(place, 0, ...this.all.splice(from, 1));
    return true;
  }

  private range(group: string): { start: number; size: number } {
    let start = 0;
    for (const [name, size] of this.groupSizes) {
      if (name === group) return { start, size };
      start += size;
    }
    return { start, size: 0 };
  }
}
