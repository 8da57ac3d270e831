/** A value that is computed when first asked for. */
export type Lazy<T> = () => T;

export function lazy<T>(compute: () => T): Lazy<T> {
  let kept: { value: T } | undefined;
  return () => (kept ??= { value: compute() }).value;
}
