import type { Diagnostic } from '../base/diagnostic.ts';
import type { Asset, Target } from '../project/model.ts';

/** A finding about the model, before it is given a file and a line. */
export interface Finding extends Pick<Diagnostic, 'severity' | 'rule' | 'message'> {
  /** Absent if it is about the whole project. */
  target?: Target;
  /** The block that it is about and those that hold it, innermost first. */
  blockIds?: string[];
  asset?: Asset;
  /** A file in the target's folder. */
  file?: string;
  /** What it is about, in words that a rename does not change. Absent if the message is such words. */
  subject?: string;
  /** Only Scratch's validator objects, and TurboWarp loads the project all the same. */
  loadsInTurboWarp?: boolean;
}

type Place = Omit<Finding, 'severity' | 'rule' | 'message'>;

const finding =
  (severity: Finding['severity']) =>
  (rule: string, place: Place, message: string): Finding => ({ severity, rule, message, ...place });

export const error = finding('error');
export const warning = finding('warning');
