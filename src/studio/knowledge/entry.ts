import { readFileSync } from 'node:fs';
import { parse } from 'yaml';
import { z } from 'zod';
import { GandiError } from '../../base/errors.ts';
import { utf8Text } from '../../base/utf8.ts';
import { DUTIES, ENGINES, SUBSYSTEMS, WORKFLOWS } from '../terms.ts';

/** Front matter may hold other tools' keys too. */
const TRAITS = z
  .object({
    description: z.string(),
    aliases: z.array(z.string()),
    duty: z.enum(DUTIES),
    /** The workflows in which it may be chosen, and those in which a skill always is. */
    workflows: z.array(z.enum(WORKFLOWS)),
    always: z.array(z.enum(WORKFLOWS)),
    engines: z.array(z.enum(ENGINES)),
    /** Of the engine, such as 4 for Godot 4.6. */
    versions: z.array(z.int()),
    languages: z.array(z.string()),
    subsystems: z.array(z.enum(SUBSYSTEMS)),
    keywords: z.array(z.string()),
    paths: z.array(z.string()),
  })
  .partial();

/** A role, skill, rule or template. */
export interface Entry extends z.output<typeof TRAITS> {
  name: string;
  description: string;
  aliases: string[];
  text(): string;
}

function partsOf(file: string): { head: string; body: string } {
  const text = utf8Text(readFileSync(file), file).replaceAll('\r\n', '\n');
  const [whole = '', head = ''] = /^---\n([^]*?)\n?^---$/m.exec(text.startsWith('---') ? text : '') ?? [];
  return { head, body: text.slice(whole.length).trim() };
}

/** An entry that takes another's name keeps whichever of its traits it does not set itself. */
export function readEntry(name: string, file: string, overridden?: Entry): Entry {
  try {
    const traits = TRAITS.parse(parse(partsOf(file).head) ?? {});
    return { description: '', aliases: [], ...overridden, ...traits, name, text: () => partsOf(file).body };
  } catch (error) {
    const cause = error instanceof z.ZodError ? z.prettifyError(error) : (error as Error).message;
    throw new GandiError('E_SOURCE', `The front matter of ${file} cannot be read. Fix it.\n${cause}`);
  }
}
