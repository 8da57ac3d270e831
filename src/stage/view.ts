import type { Stage } from './stage.ts';

/** The ways to look at a stage that change no run. */
export type StageView = Pick<Stage, 'costumeBox' | 'getNativeSize' | 'drawableTouching' | 'aside' | 'picture'>;
