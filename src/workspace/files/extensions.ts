// extensions.json: the blocks of a project's extensions, so that its pages compile with no editor and no network.
import type { Diagnostic } from '../../base/diagnostic.ts';
import type { Lazy } from '../../base/lazy.ts';
import { asCategory, type DescribedExtension } from '../../blocks/described.ts';
import type { Category } from '../../blocks/index.ts';
import { isIdentifier } from '../../pages/identifiers.ts';
import { blockTable, type BlockTable } from '../../pages/scope.ts';
import { is, jsonFile, listOf, oneOf, readJson, record, text, type Check, type Keys } from './json.ts';

export const EXTENSIONS = 'extensions.json';
const FORMAT = 1;

const yes = is('true', (value) => value === true);
const all = (keys: Keys, optional: Keys = {}) => record({ ...keys, ...optional }, Object.keys(keys));

const SLOT = { kind: oneOf('literal', 'boolean', 'substack', 'menu', 'field'), name: text };
const DROPDOWN = { ...SLOT, default: text, choices: listOf(text) };
const OPTIONS = { open: yes, names: oneOf('costume', 'sound') };
const literalType = is('a number from 4 to 10', (value) => [4, 5, 6, 7, 8, 9, 10].includes(value as number));
const ARGUMENTS = new Map([
  ['literal', all({ ...SLOT, type: literalType, default: text })],
  ['menu', all({ ...DROPDOWN, shadow: text, field: text }, OPTIONS)],
  ['field', all(DROPDOWN, OPTIONS)],
]);
const argument: Check = (value, place) => (ARGUMENTS.get(Object(value).kind) ?? all(SLOT))(value, place);
const BLOCK = all(
  { opcode: text, shape: oneOf('hat', 'stack', 'cap', 'reporter', 'boolean'), text, args: listOf(argument) },
  {
    name: is('a name that JavaScript allows', (value) => typeof value === 'string' && isIdentifier(value)),
    changing: yes,
  },
);

const sha256 = is(
  'a SHA-256 in 64 hexadecimal digits',
  (value) => typeof value === 'string' && /^[\da-f]{64}$/.test(value),
);
const PIN = all({ sha256 }, { address: text });

export const DESCRIBED = listOf(all({ id: text, title: text, blocks: listOf(BLOCK) }, { pin: PIN }));

const format = is(`${FORMAT}. For a higher one, upgrade gandi-studio`, (value) => value === FORMAT);

export interface Extensions {
  described: readonly DescribedExtension[];
  categories: Category[];
  table: BlockTable;
  file?: Lazy<Uint8Array>;
  diagnostics: Diagnostic[];
}

export const extensionsFile = (extensions: readonly DescribedExtension[]): Lazy<Uint8Array> =>
  jsonFile(() => ({ format: FORMAT, extensions }));

/** Pages are compiled again when the table is another object, so the same source must give the same one. */
const made = new WeakMap<object, Extensions>();

function make(described: Extensions['described'], file?: Lazy<Uint8Array>, diagnostics: Diagnostic[] = []): Extensions {
  // An entry with no blocks only holds a pin.
  const categories = described.filter(({ blocks }) => blocks.length).map(asCategory);
  const table = blockTable(categories.flatMap(({ blocks }) => blocks));
  const extensions = { described, categories, table, file, diagnostics };
  if (file) made.set(file, extensions).set(described, extensions);
  return extensions;
}

const NONE = make([]);

export function readExtensions(file: Lazy<Uint8Array> | undefined): Extensions {
  if (!file) return NONE;
  if (made.has(file)) return made.get(file)!;
  const diagnostics: Diagnostic[] = [];
  const { extensions = [] } = readJson(file, EXTENSIONS, all({ format, extensions: DESCRIBED }), diagnostics);
  return make(extensions as DescribedExtension[], file, diagnostics);
}

/** For a store that holds no files of its own. */
export const extensionsFrom = (described: Extensions['described'] = []): Extensions =>
  described.length ? (made.get(described) ?? make(described, extensionsFile(described))) : NONE;
