// What an edit asks of a live editor: only what differs, so that all else keeps its ids and goes on running.
import { GandiError } from '../base/errors.ts';
import type { Monitor, Target, Value } from '../project/model.ts';

/** What a running game changes in a sprite or the stage, apart from its variables and lists. */
export const PROPERTIES = [
  ...['x', 'y', 'direction', 'size', 'visible', 'draggable', 'rotationStyle', 'currentCostume', 'volume'],
  ...['tempo', 'videoState', 'videoTransparency', 'textToSpeechLanguage'],
];

/** `was` is its index before. One without is the next of the new ones. */
export interface MediaPlace {
  was?: number;
  name: string;
}

export interface DataChange {
  id: string;
  name: string;
  cloud: boolean;
  value?: Value | Value[];
}

export interface TargetEdit {
  name?: string;
  removedScripts?: string[];
  movedScripts?: [id: string, x: number, y: number][];
  /** The top blocks, in the order in which their scripts start. */
  scriptOrder?: string[];
  removedComments?: string[];
  removedData?: string[];
  data?: DataChange[];
  costumes?: MediaPlace[];
  sounds?: MediaPlace[];
  properties?: Record<string, unknown>;
}

export interface TargetChange {
  /** Its index among the targets before. A new sprite has none. */
  was?: number;
  /** A sprite that holds all that is new, for the editor to read in its own way. */
  added?: Target;
  edit?: TargetEdit;
}

export interface Change {
  /** Every target that there will be, in order. */
  targets: TargetChange[];
  /** Indexes of `targets`, to be brought to the front one after the other. */
  toFront: number[];
  removedMonitors: string[];
  addedMonitors: Monitor[];
  /** Each has its id and what differs. */
  changedMonitors: { id: string; visible?: boolean }[];
  /** Scratch's own extensions that the blocks need. */
  extensions: string[];
}

export const editedMeanwhile = (): GandiError =>
  new GandiError(
    'E_CONFLICT',
    'The project was edited in the editor just now, so nothing was written. Read it again and retry.',
  );
