import { _parse as parseLoosely } from '@turbowarp/json';

const asText = (_key: string, value: unknown) =>
  typeof value === 'number' && !Number.isFinite(value) ? String(value) : value;

/**
 * Scratch 2 and TurboWarp write NaN and Infinity bare, which JSON does not allow. They become text, as Scratch 3 holds
 * them, so that every editor can read what is written again.
 */
export function parseProjectJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (strict) {
    try {
      // The library would look for the end of an open comment for ever.
      return JSON.parse(JSON.stringify(parseLoosely(`${text} */`), asText));
    } catch {
      throw strict;
    }
  }
}
