// The checker reads blocks. Beyond the plain core, those are the compiler's, and a warning must be true of the source.
import type { Finding } from './finding.ts';

export interface Origin {
  /** The line that the finding's block was made from. Absent for a helper's block. */
  line?: string;
  /** Whether a page declares the variable of this id. */
  isDeclared(id: string | undefined): boolean;
  /** Whether its monitor shows. */
  isShown(id: string | undefined): boolean;
}

const COUNTS_FROM_ONE = /\.(item|itemNumber|replace|insert|delete)\(|\bletterOf\(/;

/** For a warning about a block that is not in the plain core. */
export function holdsInSource({ rule, subject }: Finding, { line, isDeclared, isShown }: Origin): boolean {
  if (line === undefined) return false;
  switch (rule) {
    // A counter that no player sees, such as the next id, is mostly meant to go on.
    case 'never-reset':
      return isShown(subject);
    case 'shared-counter':
      return isDeclared(subject);
    case 'counts-from-one':
      return COUNTS_FROM_ONE.test(line);
    // A loop that can be left may be a forever block, and null is a word.
    case 'forever-in-loop':
    case 'word-as-number':
      return false;
    default:
      return true;
  }
}
