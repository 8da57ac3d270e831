import { z } from 'zod';
import { GandiError } from '../../base/errors.ts';
import type { Expression } from '../../driver/conditions/expression.ts';
import { isIdentifier } from '../../pages/identifiers.ts';
import { parseValue } from '../../playtest/conditions/index.ts';
import type { Scope } from '../../playtest/conditions/names.ts';
import { uniqueName } from '../../project/model.ts';
import type { Snapshot } from '../../workspace/files/snapshot.ts';

export const watchOption = z
  .preprocess((given: string | string[]) => [given].flat(), z.array(z.string().min(1)))
  .optional()
  .describe('report only these, such as Cat.x');

const looksBack = ({ op, args }: Expression): boolean => op === 'before' || args.some(looksBack);

export function parseWatched(text: string, scope: Scope): Expression {
  const value = parseValue(text, scope);
  if (!looksBack(value)) return value;
  throw new GandiError('E_USAGE', '"watch" reads after the run, so it has no before(). Use "trace" or "assert".');
}

/** A result shows the editor's names, such as `high score`, so those of the stage are taken too. */
function asValue(text: string, { globals }: Snapshot): string {
  const data = isIdentifier(text) ? undefined : globals.find(({ name }) => name === text);
  return data ? `${data.kind}(${JSON.stringify(text)})` : text;
}

function watched(text: string, snapshot: Snapshot): Expression {
  const value = { ...parseWatched(asValue(text, snapshot), snapshot), source: text };
  // A list is shown as its items, and not as the text that joins them.
  return value.op === 'listText' ? { op: 'chain', args: value.args, source: text } : value;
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
