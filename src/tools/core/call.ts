import { z } from 'zod';
import { GandiError } from '../../base/errors.ts';
import { suggest } from '../../base/nearest.ts';
import { asOneCall } from '../../editor/editors.ts';
import { collectCopies, type KeptCopy } from '../../workspace/outputs.ts';
import { withExtensions } from '../extensions/prepare.ts';
import { lines } from './text.ts';
import type { Call, Reply, Tool } from './tool.ts';

export type JsonSchema = z.core.JSONSchema.JSONSchema;

/** A tool's options as JSON Schema, without the parts that tell a reader nothing. */
export function inputSchema(tool: Tool): JsonSchema {
  const { $schema, ...schema } = z.toJSONSchema(tool.input, {
    io: 'input',
    override: ({ jsonSchema }) => {
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
      if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
    },
  });
  return schema;
}

function unknownOption({ command: { flags = {} }, input }: Tool, key: string): string {
  if (!Object.hasOwn(flags, key))
    return `There is no option "${key}". ${suggest(key, Object.keys(input.shape), Infinity)}`;
  const { option, value } = flags[key]!;
  return `"${key}" is only a command-line flag. Write ${option}${value === undefined ? '' : `: ${JSON.stringify(value)}`}.`;
}

function parseInput(tool: Tool, input: unknown, { session }: Call) {
  const parsed = tool.input.safeParse(input ?? {}, { reportInput: true });
  if (parsed.success) return parsed.data;
  const faults = parsed.error.issues.flatMap((issue) => {
    const option = issue.path.join('.');
    if (issue.code === 'unrecognized_keys' && !option) {
      return issue.keys.map((key) => unknownOption(tool, key));
    }
    return issue.input === undefined ? `"${option}" is missing.` : `${option || 'The input'}: ${issue.message}.`;
  });
  // The example is a shell command, which is no help to a caller that gives options by name.
  if (session.caller === 'person') faults.push(`Example: ${tool.command.example}`);
  throw new GandiError('E_USAGE', faults.join('\n'));
}

const FILE_FAULTS: Record<string, string> = {
  ENOENT: 'does not exist. Check the path',
  EFBIG: 'could not be written, because it is larger than this disk or account allows. Save it elsewhere',
  ENOSPC: 'could not be written, because the disk is full. Free some space and try again',
  EDQUOT: 'could not be written, because the disk quota is used up. Free some space and try again',
  EROFS: 'is on a read-only disk. Work on a copy',
  EACCES: 'may not be accessed. Check its permissions, or work on a copy',
  EPERM: 'may not be changed. Close any program that holds it, or work on a copy',
  EBUSY: 'is held by another program. Close that program and try again',
  EISDIR: 'is a folder. Name a file',
  ENOTDIR: 'leads through a file as if it were a folder. Check the path',
  EEXIST: 'is in the way. Choose another path',
  ELOOP: 'is a link that leads back to itself. Remove the link',
  ENAMETOOLONG: 'is too long a name. Choose a shorter one',
};

export function asGandiError(error: unknown): GandiError {
  if (error instanceof GandiError) return error;
  const { code = '', path = 'A file', stack } = Object(error) as NodeJS.ErrnoException;
  if (Object.hasOwn(FILE_FAULTS, code)) return new GandiError('E_FILE', `${path} ${FILE_FAULTS[code]}.`);
  return new GandiError(
    'E_INTERNAL',
    `${String(error)}\nThis is a fault in gandi-studio. Please report it, with the project if you can.`,
    { stack },
  );
}

/** Cuts text at a line's end, and says what is missing. */
export function capText(text: string, limit: number, more = 'Ask for less at a time.'): string {
  if (text.length <= limit) return text;
  const note = (left: number) => `\n[${left.toLocaleString('en')} more characters left out. ${more}]`;
  const room = limit - note(text.length).length;
  const lineEnd = text.lastIndexOf('\n', room);
  const end = lineEnd > room / 2 ? lineEnd : room;
  return text.slice(0, end) + note(text.length - end);
}

const PROGRESS_MS = 100;

/** Passes on the last report, and of the others ten a second. */
function paced(report: NonNullable<Call['progress']>): Call['progress'] {
  let due = 0;
  return (done, total) => {
    if (done < total && performance.now() < due) return;
    due = performance.now() + PROGRESS_MS;
    report(done, total);
  };
}

/** Says where each file that the call replaced is kept. */
function withCopies(reply: Reply, kept: KeptCopy[], { session }: Call): Reply {
  if (kept.length === 0) return reply;
  const keptCopies = kept.map(({ file, copy }) => ({ file: session.show(file), copy: session.show(copy) }));
  const told = keptCopies.map(({ file, copy }) => `The earlier ${file} is kept as ${copy}.`);
  return { ...reply, data: { ...reply.data, keptCopies }, text: lines(reply.text, told) };
}

/** A Godot project has handlers of its own, which load only for one. */
async function handleFor(tool: Tool, input: Record<string, unknown>, call: Call): Promise<Reply> {
  const takesProject = 'path' in tool.input.shape && !tool.ofStudio;
  const folder = takesProject && call.session.godotFolder(input.path as string | undefined);
  if (folder) return (await import('../godot/index.ts')).handleInGodot(tool, input, call, folder);
  if (input.scene !== undefined) throw new GandiError('E_USAGE', '"scene" is for a Godot project. Leave it out.');
  return withExtensions(tool, input, call, () => tool.handle(input, call));
}

/** Checks the input, runs the tool and caps its text. Every failure is a GandiError. */
export async function callTool(tool: Tool, input: unknown, call: Call): Promise<Reply> {
  try {
    const progress = call.progress && paced(call.progress);
    const kept: KeptCopy[] = [];
    const handle = () => handleFor(tool, parseInput(tool, input, call), { ...call, progress });
    const reply = await asOneCall(call.signal, () => collectCopies(kept, handle));
    const text = reply.uncut ? reply.text : capText(reply.text, call.session.settings.maxTextChars, reply.more);
    return withCopies({ ...reply, text }, kept, call);
  } catch (error) {
    throw asGandiError(error);
  }
}

export const errorText = ({ code, message }: GandiError, limit: number): string =>
  capText(`${code}: ${message}`, limit, 'Mend these first, and the rest will show.');
