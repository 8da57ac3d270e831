// What compiled code says and sends for its own purposes. A run knows these without the source.

/** A game that cannot go on as Node would asks a question that starts with one of these, and then stops. */
export const HALTS = {
  outOfMemory: 'This game holds too many records or array items for Scratch, whose lists end at 200,000 items.',
  getter: 'A key that varies cannot reach a getter. Write it with a dot: it.',
  newKey: 'A record cannot get new keys. Use a Map for the key ',
};

export const isHalt = (question: string): boolean => Object.values(HALTS).some((start) => question.startsWith(start));

/** The messages by which sprites free memory together. */
export const MEMORY = { check: 'memory check', tidy: 'memory tidy', mark: 'memory mark', sweep: 'memory sweep' };

export const isMemoryMessage = (name: unknown): boolean => Object.values(MEMORY).includes(name as string);
