import type { Diagnostic } from '../../base/diagnostic.ts';

/** Tells how source was brought in line with its project. `file` may be a target's folder. */
export const note = (file: string, line: number | undefined, message: string): Diagnostic => ({
  severity: 'warning',
  rule: 'changed-in-editor',
  message,
  file,
  line,
});
