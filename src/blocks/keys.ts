/** Keys with a name of more than one character: Scratch's name, then the DOM's `KeyboardEvent.key`. */
const SCRATCH_NAMED = {
  space: ' ',
  'up arrow': 'ArrowUp',
  'down arrow': 'ArrowDown',
  'right arrow': 'ArrowRight',
  'left arrow': 'ArrowLeft',
  // Scratch senses this key, though its menus leave it out.
  enter: 'Enter',
};

const TURBOWARP_NAMED = {
  backspace: 'Backspace',
  delete: 'Delete',
  shift: 'Shift',
  'caps lock': 'CapsLock',
  'scroll lock': 'ScrollLock',
  control: 'Control',
  escape: 'Escape',
  insert: 'Insert',
  home: 'Home',
  end: 'End',
  'page up': 'PageUp',
  'page down': 'PageDown',
};

/** Keys that Scratch senses. Any other single character works too. Blocks also take `any`, which is no key. */
export const SCRATCH_KEYS: readonly string[] = [
  ...Object.keys(SCRATCH_NAMED),
  ...'abcdefghijklmnopqrstuvwxyz0123456789',
];

/** Keys that TurboWarp senses and Scratch does not. */
export const TURBOWARP_KEYS: readonly string[] = Object.keys(TURBOWARP_NAMED);

const DOM_BY_SCRATCH = new Map(Object.entries({ ...SCRATCH_NAMED, ...TURBOWARP_NAMED }));

const SCRATCH_BY_SPELLING = new Map([
  ...[...DOM_BY_SCRATCH].flatMap(([scratch, dom]) => [
    [scratch, scratch] as const,
    [dom.toLowerCase(), scratch] as const,
  ]),
  // The DOM's older names, which the VM still takes.
  ...['up', 'down', 'right', 'left'].map((way) => [way, `${way} arrow`] as const),
]);

/** Scratch's name for a key given by Scratch's name or the DOM's (`ArrowUp`, `KeyA`, `Digit1`), in any letter case. */
export function scratchKey(name: string): string | undefined {
  const lower = name.toLowerCase();
  return (
    SCRATCH_BY_SPELLING.get(lower) ?? (name.length === 1 ? lower : /^(?:key(?=[a-z])|digit(?=\d))(.)$/.exec(lower)?.[1])
  );
}

/** The name to post to the VM's keyboard, which ignores Scratch's own names. Takes what `scratchKey` takes. */
export function domKey(name: string): string | undefined {
  const key = scratchKey(name);
  return key && (DOM_BY_SCRATCH.get(key) ?? key);
}
