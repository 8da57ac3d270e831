// Blocks that the editor cannot put together, or that throw when the VM meets them.
import { remembered } from '../../base/lazy.ts';
import type { Target } from '../../project/model.ts';
import { faultsOf, formOf, LOSES, MISPLACEMENTS, type Place } from '../../project/scripts/validator.ts';
import { error, type Finding } from '../finding.ts';
import { firsts, idsOf, placeOf, usesOf, type Use, type Uses } from '../uses.ts';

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

function namedBy({
  block: {
    fields: { VARIABLE, LIST },
  },
}: Use) {
  const [own, other] = LIST ? (['lists', 'variables'] as const) : (['variables', 'lists'] as const);
  return { id: (LIST ?? VARIABLE)?.id, own, other };
}

type Named = ReturnType<typeof namedBy>;

const allNamedIn = remembered(({ data }: Uses) => [
  ...firsts(data.map(namedBy), ({ id, own }) => `${own} ${id}`).values(),
]);

/** The editor looks a variable up by its id alone, and throws if that is a list's. */
function mixedUpData(target: Target, stage: Target): Finding[] {
  const declares = (table: Named['own'], id: string) =>
    Object.hasOwn(target[table], id) || Object.hasOwn(stage[table], id);
  const isWrong = ({ id, own, other }: Named) => id !== undefined && !declares(own, id) && declares(other, id);
  return usesOf(target)
    .filter((uses) => allNamedIn(uses).some(isWrong))
    .flatMap(({ data }) => data.filter((use) => isWrong(namedBy(use))))
    .map((use) => {
      const { own, other } = namedBy(use);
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
