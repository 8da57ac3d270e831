import { groupBy } from '../../../base/group.ts';
import type { Signature } from '../../../project/scripts/index.ts';
import { freshArgumentIds, parseGandiDirective, plainProccode } from '../../functions.ts';
import type { Procedure } from '../ir/index.ts';

function unique(name: string, isTaken: (name: string) => boolean): string {
  let free = name;
  for (let count = 2; isTaken(free); count++) free = `${name} ${count}`;
  return free;
}

function signatureOf(one: Procedure, labels: Set<string>): Signature {
  const { signature, parameters, home, warp } = one;
  const given = signature?.argumentNames ?? [];
  if (signature && given.length === parameters.length && given.length === signature.argumentIds.length)
    return { ...signature, warp, flags: one.isPlain || one.result ? signature.flags : {} };
  if (signature) labels.delete(home.functions.get(one.name)?.proccode ?? '');
  const argumentNames = [...given];
  for (const { name } of parameters.slice(given.length))
    argumentNames.push(unique(name, (it) => argumentNames.includes(it)));
  const labelFor = (name: string) => plainProccode(name, parameters.length - given.length);
  const proccode = labelFor(
    unique(signature?.proccode ?? one.name.replaceAll('%', ''), (it) => labels.has(labelFor(it))),
  );
  labels.add(proccode);
  const flags = home.editor === 'gandi' && one.result ? parseGandiDirective('gandi reporter')! : {};
  const argumentIds = home.argumentIds?.get(proccode) ?? freshArgumentIds(parameters.length);
  return { proccode, argumentIds, argumentNames, warp, flags };
}

/** The custom block of each function. What the compiler made gets a label that nothing else in the sprite has. */
export function signaturesOf(procedures: readonly Procedure[]): Map<Procedure, Signature> {
  const functions = procedures.filter(({ kind }) => kind === 'function');
  return new Map(
    [...groupBy(functions, ({ home }) => home)].flatMap(([home, own]) => {
      const labels = new Set([...home.functions.values()].map(({ proccode }) => proccode));
      return own.map((one) => [one, signatureOf(one, labels)] as const);
    }),
  );
}
