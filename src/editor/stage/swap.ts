// A run has its own version of whatever it would change. Each swap exchanges the two, so twice gives the first back.
import type { StageRenderer } from './machine.ts';

export type Swap = () => void;

const own = (object: object) => new Map(Object.entries(Object.getOwnPropertyDescriptors(object)));

function exchange(object: object, away: Map<string, PropertyDescriptor>, keys: Iterable<string>): void {
  for (const key of keys) {
    const [going, coming] = [Object.getOwnPropertyDescriptor(object, key), away.get(key)];
    if (coming) Reflect.defineProperty(object, key, coming);
    else Reflect.deleteProperty(object, key);
    if (going) away.set(key, going);
    else away.delete(key);
  }
}

/** Exchanges these properties only. */
export function swapSome(object: object, changes: object): Swap {
  const away = own(changes);
  return () => exchange(object, away, Object.keys(changes));
}

/** Exchanges every property, with any that the run adds. Its version starts as a shallow copy with `changes`. */
export function swapAll(object: object, changes: object): Swap {
  const away = new Map([...own(object), ...own(changes)]);
  return () => exchange(object, away, new Set([...Object.getOwnPropertyNames(object), ...away.keys()]));
}

/** The drawables of each layer. */
export function layersOf({ _drawList, _groupOrdering, _layerGroups }: StageRenderer): Map<string, number[]> {
  const starts = _groupOrdering.map((layer) => _layerGroups[layer]!.drawListOffset);
  return new Map(_groupOrdering.map((layer, at) => [layer, _drawList.slice(starts[at], starts[at + 1])]));
}

/** Exchanges what these layers hold. The run's start empty. */
export function swapLayers(renderer: StageRenderer, layers: string[]): Swap {
  const away = new Map(layers.map((layer) => [layer, [] as number[]]));
  return () => {
    const shown = layersOf(renderer);
    renderer._drawList = [];
    for (const [layer, drawables] of shown) {
      renderer._layerGroups[layer]!.drawListOffset = renderer._drawList.length;
      renderer._drawList.push(...(away.get(layer) ?? drawables));
      if (away.has(layer)) away.set(layer, drawables);
    }
  };
}
