// Importing this is cheap: the VM and the stage load only in the worker.
export type { InputEvent, PlayStep, Recipe, Step } from '../driver/recipe.ts';
export type * from '../driver/result.ts';
export { FastHost } from './fast-host.ts';
export { frameRateOf } from './frame-rate.ts';
export { RUNNERS, type Host, type Played, type PlayOptions, type Runner, type Searcher } from './host.ts';
export { scheduleInput } from './input.ts';
