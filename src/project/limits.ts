import { GandiError } from '../base/errors.ts';

const MB = 2 ** 20;

/** Each is far above real use. docs/limits.md lists them. */
export const LIMITS = {
  archiveBytes: 512 * MB,
  expandedBytes: 1024 * MB,
  projectJsonBytes: 256 * MB,
  messageBytes: 256 * MB,
  extensionBytes: 32 * MB,
  archiveEntries: 50_000,
  frames: 10_000_000,
  seeds: 100_000,
  scenarioBytes: 16 * MB,
  listItems: 10_000_000,
  targetBlocks: 2_000_000,
  blockNesting: 500,
  bitmapPixels: 64_000_000,
  sheetCells: 10_000,
  drawnCostumeBytes: 1024 * MB,
} as const;

export function pastLimit(limit: keyof typeof LIMITS, amount: number, what: string): GandiError {
  const show = (value: number) =>
    limit.endsWith('Bytes') ? `${Math.ceil(value / MB)} MB` : value.toLocaleString('en');
  return new GandiError(
    'E_LIMIT',
    `${what} comes to ${show(amount)}, and the limit is ${show(LIMITS[limit])}. Make it smaller.`,
  );
}

export function withinLimit(limit: keyof typeof LIMITS, amount: number, what: string): void {
  if (amount > LIMITS[limit]) throw pastLimit(limit, amount, what);
}
