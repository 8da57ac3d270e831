// Blocks that the editor cannot put together, or that throw when the VM meets them.
import { remembered } from '../../base/lazy.ts';
import type { Target } from '../../project/model.ts';
import { faultsOf, formOf, LOSES, MISPLACEMENTS, type Place } from '../../project/scripts/validator.ts';
import { error, type Finding } from '../finding.ts';
import { idsOf, placeOf, usesOf, type Use, type Uses } from '../uses.ts';

function findingsOf(use: Use): Finding[] {
  const { block, stack, at, holder, input, isShadow, runs } = use;
  const slot = holder && formOf(holder.block).args.find(({ name }) => name === input)?.kind;
  const inStack: Place['position'] = at || slot ? 'statement' : holder ? 'inside' : 'top';
  const position = isShadow ? 'shadow' : slot && slot !== 'substack' ? 'value' : inStack;
  return faultsOf(block, { position, hasNext: at < stack.length - 1, runs }).map(({ severity, rule, message }) => ({
    severity,
    rule: rule in MISPLACEMENTS ? 'misplaced-block' : rule,
    message,
    blockIds: idsOf(use),
  }));
}

const faultsIn = remembered(({ all }: Uses) => all.flatMap(findingsOf));

/** The editor looks a variable up by its id alone, and throws if that is a list's. */
function mixedUpData(target: Target, stage: Target): Finding[] {
  const declares = (table: 'variables' | 'lists', id: string) =>
    Object.hasOwn(target[table], id) || Object.hasOwn(stage[table], id);
  return usesOf(target)
    .flatMap(({ data }) => data)
    .flatMap((use) => {
      const { VARIABLE, LIST } = use.block.fields;
      const [own, other] = LIST ? (['lists', 'variables'] as const) : (['variables', 'lists'] as const);
      const id = (LIST ?? VARIABLE)?.id;
      if (id === undefined || declares(own, id) || !declares(other, id)) return [];
      const message = `This block is for ${own} and names one of the ${other}, so ${LOSES}. Choose one of the ${own}.`;
      return error('wrong-kind', placeOf(target, use), message);
    });
}

export const blockFindings = (target: Target, stage: Target): Finding[] => [
  ...usesOf(target)
    .flatMap(faultsIn)
    .map((it) => ({ ...it, target })),
  ...mixedUpData(target, stage),
];
