// The `transform` attribute of an SVG element.

export type Step = [name: string, numbers: number[]];

/** As editors read it, which is without units. */
export const stepsOf = (transform: string): Step[] =>
  [...transform.matchAll(/\b(matrix|translate|scale|rotate|skewX|skewY)\s*\(([^)]*)\)/g)].map(([, name, numbers]) => [
    name!,
    numbers!
      .trim()
      .split(/[\s,]+|(?<=[\d.])(?=-)/)
      .map(parseFloat),
  ]);

export const writeSteps = (steps: Step[]): string =>
  steps.map(([name, numbers]) => `${name}(${numbers.join(' ')})`).join(' ');

const isShift = ([name, [a, b, c, d]]: Step) =>
  name === 'translate' ||
  (name === 'scale' && a === 1 && (b ?? 1) === 1) ||
  (name === 'matrix' && a === 1 && b === 0 && c === 0 && d === 1);

export const onlyShifts = (transform: string): boolean => stepsOf(transform).every(isShift);

export const movesNothing = (transform: string): boolean =>
  stepsOf(transform).every((step) => isShift(step) && (step[0] === 'scale' || !step[1].slice(-2).some(Boolean)));

/** How much it magnifies along each axis. It passes over turns between two stretches. */
export function stretchOf(transform: string): { x: number; y: number } {
  let [x, y] = [1, 1];
  for (const [name, [a = 1, b, c = 0, d = 1]] of stepsOf(transform)) {
    if (name === 'scale') [x, y] = [x * Math.abs(a), y * Math.abs(b ?? a)];
    if (name === 'matrix') [x, y] = [x * Math.hypot(a, b ?? 0), y * Math.hypot(c, d)];
  }
  return { x, y };
}
