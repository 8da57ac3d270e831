import { z } from 'zod';
import { GandiError } from '../../base/errors.ts';
import type { Expression } from '../../driver/conditions/expression.ts';
import { parseValue } from '../../playtest/conditions/index.ts';
import { uniqueName } from '../../project/model.ts';
import type { Snapshot } from '../../workspace/files/snapshot.ts';

export const watchOption = z
  .preprocess((given: string | string[]) => [given].flat(), z.array(z.string().min(1)))
  .optional()
  .describe('report only these sprites or values, such as Cat.x');

const looksBack = ({ op, args }: Expression): boolean => op === 'before' || args.some(looksBack);

function watched(text: string, snapshot: Snapshot): Expression {
  const value = parseValue(text, snapshot);
  if (looksBack(value))
    throw new GandiError('E_USAGE', '"watch" reads after the run, so it has no before(). Use "trace" or "assert".');
  return value.op === 'listText' ? { ...value.args[0]!, source: text } : value;
}

/** What to report in place of the whole state. A wrong name fails before the run. */
export function planWatch(watch: string[] | undefined, snapshot: Snapshot) {
  if (!watch?.length) return undefined;
  const { targets } = snapshot.project.json;
  const names = new Set(targets.map((target) => uniqueName(target, targets)));
  return {
    targets: watch.filter((it) => names.has(it)),
    values: watch.filter((it) => !names.has(it)).map((it) => watched(it, snapshot)),
  };
}
