import type { Target } from '../../project/model.ts';
import type { Data } from '../../project/scripts/index.ts';
import { isBareNumber, isUsualNumber, quote } from '../syntax.ts';

/** A saved value that takes more characters than this stays out of the page. */
const LONGEST_VALUE = 100;

/** Scratch stores typed-in numbers as text, and in a page quotes would make them text for `+`. */
export const literalText = (text: string): string =>
  isUsualNumber(text) ? text : isBareNumber(text) ? `exactly(${quote(text)})` : quote(text);

/** Whether a page shows it as a number, and so leaves unsaid that it is text. JSON has no other Infinity. */
export const isNumberAsText = (value: unknown): boolean =>
  typeof value === 'string' && isUsualNumber(value) && Number.isFinite(Number(value));

const scalar = (value: unknown) =>
  typeof value === 'string'
    ? literalText(value)
    : typeof value === 'boolean' || Number.isFinite(value)
      ? String(value)
      : undefined;

export const storedData = (target: Pick<Target, 'variables' | 'lists'>, { kind, id }: Data) =>
  (kind === 'list' ? target.lists : target.variables)[id]!;

/** A saved value as a page writes it, unless it is too long for one. */
export function valueText(value: unknown, kind: Data['kind']): string | undefined {
  // An extension may have put an array into a variable, which a page would read as a list.
  if (kind === 'variable' && Array.isArray(value)) return undefined;
  if ((Array.isArray(value) || typeof value === 'string') && value.length > LONGEST_VALUE) return undefined;
  const items = Array.isArray(value) ? value.map(scalar) : undefined;
  const text = items ? (items.includes(undefined) ? undefined : `[${items.join(', ')}]`) : scalar(value);
  return text && text.length <= LONGEST_VALUE ? text : undefined;
}

export function printDeclaration(identifier: string, data: Data, target: Target): string {
  const [, value, cloud] = storedData(target, data);
  const text = valueText(value, data.kind);
  if (identifier === data.name && text && !cloud) return `let ${identifier} = ${text};`;
  const form = cloud ? (data.kind === 'list' ? 'cloudList' : 'cloud') : data.kind;
  return `let ${identifier} = ${form}(${quote(data.name)}${text ? `, ${text}` : ''});`;
}
