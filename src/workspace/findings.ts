import { isError, type Diagnostic } from '../base/diagnostic.ts';
import type { Snapshot } from './files/snapshot.ts';

/** Everything that is wrong with a project, errors and warnings. */
export const findingsOf = (snapshot: Snapshot): Diagnostic[] => snapshot.diagnostics;

/** Lines move and sprites are renamed, so a finding is known by what it says. */
const identity = ({ rule, message }: Diagnostic) => `${rule} ${message}`;

export function addedFindings(before: Snapshot, after: Snapshot): Diagnostic[] {
  const found = findingsOf(after);
  if (found.length === 0) return found;
  const known = new Map<string, number>();
  for (const finding of findingsOf(before)) known.set(identity(finding), (known.get(identity(finding)) ?? 0) + 1);
  return found.filter((finding) => {
    const left = known.get(identity(finding)) ?? 0;
    known.set(identity(finding), left - 1);
    return left <= 0;
  });
}

export const addedErrors = (before: Snapshot, after: Snapshot): Diagnostic[] =>
  addedFindings(before, after).filter(isError);
