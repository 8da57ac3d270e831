// Each tool's command is made from its definition.
import { readFileSync } from 'node:fs';
import { Command, Option } from 'commander';
import { GandiError } from '../base/errors.ts';
import { utf8Text } from '../base/utf8.ts';
import type { Terminal } from '../server/terminal.ts';
import { inputSchema, type JsonSchema } from '../tools/core/call.ts';
import { commandName, type Tool } from '../tools/core/tool.ts';

const kebab = (name: string) => name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
const camel = (name: string) => name.replace(/-(.)/g, (_, letter: string) => letter.toUpperCase());

const typesOf = (schema: JsonSchema): unknown[] =>
  schema.anyOf ? schema.anyOf.flatMap(typesOf) : [schema.type].flat();
const isWordList = (schema: JsonSchema) => schema.type === 'array' && (schema.items as JsonSchema).type === 'string';
const isStructured = (schema: JsonSchema) => !isWordList(schema) && ['array', 'object'].includes(String(schema.type));

function parseJson(name: string, given: string): unknown {
  const inline = /^\s*[[{]/.test(given);
  const text = inline ? given : utf8Text(readFileSync(given), given);
  try {
    return JSON.parse(text);
  } catch (cause) {
    throw new GandiError(
      'E_USAGE',
      `${inline ? `--${kebab(name)}` : given} is not JSON (${(cause as Error).message}). Fix it and try again.`,
    );
  }
}

/** A word of the command line as the value that the tool takes. A word that does not fit is left for the tool to refuse. */
function valueOf(name: string, schema: JsonSchema, given: unknown): unknown {
  if (typeof given !== 'string') return given;
  if (isStructured(schema)) return parseJson(name, given);
  const numeric = typesOf(schema).every((type) => type === 'number' || type === 'integer');
  return numeric && given.trim() !== '' && !Number.isNaN(Number(given)) ? Number(given) : given;
}

function optionsFor(name: string, schema: JsonSchema): Option[] {
  const flag = kebab(name);
  const choices = schema.enum && `(${schema.enum.join(', ')})`;
  const fallback =
    schema.default !== undefined && schema.type !== 'boolean' && `(default: ${JSON.stringify(schema.default)})`;
  const description = [schema.description, choices, fallback].filter(Boolean).join(' ');
  const types = typesOf(schema);
  const negated = types.includes('boolean')
    ? [
        new Option(`--no-${flag}`, schema.default === true ? `turn off: ${description}` : '').hideHelp(
          schema.default !== true,
        ),
      ]
    : [];
  if (schema.type === 'boolean')
    return [new Option(`--${flag}`, description).hideHelp(schema.default === true), ...negated];
  if (isWordList(schema)) {
    return [
      new Option(`--${flag} <text>`, `${description} (may be repeated)`).argParser((word, earlier: string[] = []) => [
        ...earlier,
        word,
      ]),
    ];
  }
  const placeholder = isStructured(schema) ? 'file|json' : types.includes('string') ? 'text' : 'number';
  return [new Option(`--${flag} <${placeholder}>`, description), ...negated];
}

/** These may name something that has such a character already. */
const NAMING_OPTIONS = ['path', 'file', 'target', 'name'];

/** Node has put U+FFFD in place of an argument's bytes that are not UTF-8, as in `--content "$(cat gbk.js)"`. */
function refuseLostCharacters(given: Record<string, unknown>): void {
  const name = Object.keys(given).find((it) => !NAMING_OPTIONS.includes(it) && String(given[it]).includes('\ufffd'));
  if (name)
    throw new GandiError(
      'E_USAGE',
      `--${kebab(name)} has lost characters (\ufffd), because its text was not UTF-8. It may be GBK. Convert it to UTF-8, and try again.`,
    );
}

async function readStdin(tool: Tool, terminal: Terminal): Promise<string> {
  const text = utf8Text(await terminal.input(), 'The piped text');
  if (text) return text;
  throw new GandiError(
    'E_USAGE',
    `Give --${kebab(tool.command.stdin!)}, or pipe it in.\nExample: ${tool.command.example}`,
  );
}

/** Commander keeps only the last value of an option. Gives a check that no earlier one was dropped. */
function watchRepeats(command: Command, example: string): () => void {
  const uses = new Map<string, { flag: string; value: unknown }[]>();
  // Lists have a parser that gathers their words.
  for (const option of command.options.filter(({ parseArg }) => !parseArg)) {
    const name = option.attributeName();
    command.on(`option:${option.name()}`, (value: unknown) =>
      uses.set(name, [...(uses.get(name) ?? []), { flag: option.long!, value }]),
    );
  }
  return () => {
    for (const [first, ...later] of uses.values()) {
      const other = later.find(({ flag, value }) => flag !== first!.flag || value !== first!.value);
      if (!other) continue;
      const cause =
        other.flag === first!.flag
          ? `${other.flag} is given twice, and takes one value. Join the two into one, or run the command once for each.`
          : `Both ${first!.flag} and ${other.flag} were given. Keep one.`;
      throw new GandiError('E_USAGE', `${cause}\nExample: ${example}`);
    }
  };
}

export interface Invocation {
  /** Reading it may fail, which is reported like any failure of the tool. */
  input(terminal: Terminal): Promise<Record<string, unknown>>;
  json: boolean;
  watch: boolean;
}

/** The bare command, enough for a listing. */
export const commandFor = (tool: Tool): Command =>
  new Command(commandName(tool)).summary(tool.description.split(/\.(?:\s|$)/)[0]!).description(tool.description);

/** Gives a command its tool's options. */
export function addOptions(command: Command, tool: Tool, run: (invocation: Invocation) => Promise<void>): void {
  const { positionals = [], flags = {}, stdin, example } = tool.command;
  const { properties = {}, required = [] } = inputSchema(tool);
  const schemas = properties as Record<string, JsonSchema>;
  const placeholder = (name: string) => (required.includes(name) ? `<${kebab(name)}>` : `[${kebab(name)}]`);
  command
    .usage([...positionals.map(placeholder), '[options]'].join(' '))
    .addHelpText('after', `\nExample:\n  ${example}`);
  for (const name of positionals)
    command.argument(`[${kebab(name)}${name === 'words' ? '...' : ''}]`, schemas[name]!.description);
  for (const [name, schema] of Object.entries(schemas)) {
    for (const option of optionsFor(name, schema))
      command.addOption(positionals.includes(name) ? option.hideHelp() : option);
  }
  for (const [flag, { value, description }] of Object.entries(flags)) {
    command.option(value === undefined ? `--${flag} <text>` : `--${flag}`, description);
  }
  if (tool.command.stamp) command.option('--watch', 'run again whenever a file changes');
  command.option('--json', 'print the whole result as JSON');
  if (tool.effect !== 'write') command.addOption(new Option('--strict-exit').hideHelp());
  const refuseRepeats = watchRepeats(command, example);

  async function input(terminal: Terminal) {
    refuseRepeats();
    const options = command.opts();
    const given: Record<string, unknown> = Object.fromEntries(
      Object.entries(options).filter(([name]) => name in schemas),
    );
    for (const [flag, { option, value }] of Object.entries(flags)) {
      if (options[camel(flag)] === undefined) continue;
      if (option in given) throw new GandiError('E_USAGE', `--${flag} sets ${option}, which is given twice. Keep one.`);
      given[option] = value ?? options[camel(flag)];
    }
    const open = positionals.filter((name) => !(name in given));
    const projectLeftOut =
      ['path', 'from'].includes(open[0]!) &&
      !required.includes(open[0]!) &&
      command.args.length <= open.filter((name) => required.includes(name)).length;
    const rest = open.includes('words') ? command.args.slice(open.indexOf('words')) : [];
    const words = rest.length ? [...command.args.slice(0, -rest.length), rest.join(' ')] : command.args;
    for (const [index, word] of words.entries()) {
      const name = open[projectLeftOut ? index + 1 : index];
      if (!name) throw new GandiError('E_USAGE', `"${word}" is one argument too many.\nExample: ${example}`);
      given[name] = word;
    }
    if (tool.effect === 'write') refuseLostCharacters(given);
    if (stdin && !(stdin in given)) given[stdin] = await readStdin(tool, terminal);
    return Object.fromEntries(
      Object.entries(given).map(([name, value]) => [name, valueOf(name, schemas[name]!, value)]),
    );
  }
  command.action(() => run({ input, json: command.opts().json === true, watch: command.opts().watch === true }));
}
