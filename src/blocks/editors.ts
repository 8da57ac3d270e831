import type { Editor } from './types.ts';

export const EDITORS = ['scratch', 'turbowarp', 'gandi'] as const satisfies Editor[];

export const EDITOR_NAMES = { scratch: 'Scratch', turbowarp: 'TurboWarp', gandi: 'Gandi', penguinmod: 'PenguinMod' };
