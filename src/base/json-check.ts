// A small checker for JSON, which says in plain words what is wrong and where.
import { suggest } from './nearest.ts';

export type Json = Record<string, unknown>;

export const isRecord = (value: unknown): value is Json =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** Says what is wrong with the value at a place such as `costumes[2].name`. */
export type Check = (value: unknown, place: string) => string[];

export const is =
  (wanted: string, test: (value: unknown) => boolean): Check =>
  (value, place) =>
    test(value)
      ? []
      : [`${place || 'The file'} is ${JSON.stringify(value)?.slice(0, 40) ?? 'absent'}. It must be ${wanted}.`];

export const text = is('text in quotes', (value) => typeof value === 'string');
export const number = is('a number', Number.isFinite);
export const boolean = is('true or false', (value) => typeof value === 'boolean');
export const anyRecord = is('an object in { }', isRecord);
export const anything: Check = () => [];

export const oneOf = (...choices: string[]): Check =>
  is(`one of ${choices.map((choice) => JSON.stringify(choice)).join(', ')}`, (value) =>
    choices.includes(value as string),
  );

export const listOf =
  (item: Check): Check =>
  (value, place) =>
    Array.isArray(value)
      ? value.flatMap((it, at) => item(it, `${place}[${at}]`))
      : is('a list in [ ]', () => false)(value, place);

export type Keys = Record<string, Check>;

/** An object with only these keys, unless `others` checks the rest. */
export const record =
  (keys: Keys, required: string[] = [], others?: Check): Check =>
  (value, place) => {
    if (!isRecord(value)) return anyRecord(value, place);
    const problems: string[] = [];
    const judge = (key: string) => {
      const [check, inner] = [Object.hasOwn(keys, key) ? keys[key] : others, place ? `${place}.${key}` : key];
      const found = check?.(value[key], inner) ?? [`${inner} is not a known key. ${suggest(key, Object.keys(keys))}`];
      for (const problem of found) problems.push(problem);
    };
    for (const key of required) if (value[key] === undefined) judge(key);
    for (const key of Object.keys(value)) if (value[key] !== undefined) judge(key);
    return problems;
  };
