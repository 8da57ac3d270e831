/** A value that is computed when first asked for. */
export type Lazy<T> = () => T;

export function lazy<T>(compute: () => T): Lazy<T> {
  let kept: { value: T } | undefined;
  return () => (kept ??= { value: compute() }).value;
}

/** Remembers a result for each object. The model is never changed in place, so it stays true. */
export function remembered<Key extends object, Result>(compute: (key: Key) => Result): (key: Key) => Result {
  const results = new WeakMap<Key, Result>();
  return (key) => {
    let result = results.get(key);
    if (result === undefined && !results.has(key)) results.set(key, (result = compute(key)));
    return result!;
  };
}
