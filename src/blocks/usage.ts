import type { Argument, Block, NameKind } from './types.ts';

/** What stands in an example for a name that only a project can supply. */
const SAMPLE_NAMES: Record<NameKind, string> = {
  sprite: '"Sprite1"',
  costume: '"costume1"',
  backdrop: '"backdrop1"',
  sound: '"pop"',
  key: '"space"',
  message: '"message1"',
  variable: 'score',
  list: 'items',
  property: '"x position"',
  parameter: 'height',
};

const BODY = '() => { … }';

const literal = (text: string) => (text !== '' && String(Number(text)) === text ? text : JSON.stringify(text));

function sample(argument: Argument): string {
  if (argument.kind === 'literal') return literal(argument.default);
  if (!('choices' in argument)) return argument.kind === 'boolean' ? 'condition' : BODY;
  const { choices, names } = argument;
  const choice = choices.find(({ value }) => value === argument.default) ?? choices[0];
  if (names && (names !== 'key' || !choice)) return SAMPLE_NAMES[names];
  return literal(choice?.page ?? argument.default);
}

/** A block as a page writes it, with sample arguments. */
export function usageOf({ name, method, property, syntax, shape, args }: Block): string {
  if (syntax) return syntax;
  const samples = [...args.map(sample), ...(shape === 'hat' ? [BODY] : [])];
  if (name) return `${name}(${samples.join(', ')})`;
  return `${samples[0]}.${method}${property ? '' : `(${samples.slice(1).join(', ')})`}`;
}

/** What each dropdown of a block takes. */
export const choicesOf = ({ args }: Block): { argument: string; choices: string[]; names?: NameKind }[] =>
  args.flatMap((argument) =>
    'choices' in argument && argument.choices.length > 0
      ? [{ argument: argument.name, choices: argument.choices.map(({ page }) => page), names: argument.names }]
      : [],
  );
