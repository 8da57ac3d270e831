// One call of one tool, from DSH's side: in the foreground or as a job, with its picture in a form that the model can take.
import { join } from 'node:path';
import { asGandiError, callTool, errorText } from '../tools/core/call.ts';
import type { Session } from '../tools/core/session.ts';
import { DEFAULT_TEXT_CHARS } from '../tools/core/settings.ts';
import { toolName, type Call, type Picture, type Tool } from '../tools/core/tool.ts';
import { makeStateFolder, STATE_FOLDER, writeAtomically } from '../workspace/state.ts';
import type { Agent, Block, JobOutcome } from './api.ts';
import { textBlock, textOf, type Answer } from './host.ts';
import type { Plugin } from './plugin.ts';
import { subagentsFor } from './subagents.ts';

export interface Request extends Omit<Call, 'session' | 'subagents'> {
  tool: Tool;
  input: unknown;
  agent?: Agent;
  signal: AbortSignal;
  /** The answer is not for the model's own eyes, so a picture goes to a file. */
  textOnly?: boolean;
}

async function savedPicture(session: Session, { bytes, mimeType }: Picture): Promise<Block> {
  try {
    const folder = session.resolve(STATE_FOLDER);
    const file = join(folder, mimeType.replace('image/', 'picture.'));
    makeStateFolder(folder);
    await writeAtomically(file, bytes, { fsync: false });
    return textBlock(`The picture cannot be shown here. It is saved as ${file}.`);
  } catch (error) {
    return textBlock(`The picture can be neither shown nor saved. ${asGandiError(error).message}`);
  }
}

export function failedAnswer(plugin: Plugin, thrown: unknown, limit = DEFAULT_TEXT_CHARS): Answer {
  const error = asGandiError(thrown);
  plugin.debug(`${error.code}: ${String(error.details?.stack ?? error.message)}`);
  return { content: [textBlock(errorText(error, limit))], failed: true };
}

/** It never rejects. */
export function answer(plugin: Plugin, { tool, input, agent, textOnly, ...call }: Request): Promise<Answer> {
  return plugin.work(agent, async (unloading) => {
    const started = performance.now();
    let limit = DEFAULT_TEXT_CHARS;
    try {
      const conversation = plugin.conversationOf(agent);
      const { session } = conversation;
      limit = session.settings.maxTextChars;
      const { data, text, aside, picture, failure } = await callTool(tool, input, {
        ...call,
        session,
        signal: AbortSignal.any([call.signal, unloading]),
        subagents: agent && subagentsFor(plugin.dsh, agent, session.settings),
      });
      if (tool.ofStudio) conversation.game = (Object(input) as { path?: string }).path;
      const content = [text, aside, failure && `E_VERIFICATION_FAILED: ${failure}`].flatMap((part) =>
        part ? textBlock(part) : [],
      );
      if (picture) {
        const attached = agent && !textOnly ? await plugin.dsh.attach(agent, picture) : undefined;
        content.push(attached ?? (await savedPicture(session, picture)));
      }
      return { content: joined(content), data, failed: failure !== undefined };
    } catch (error) {
      return failedAnswer(plugin, error, limit);
    } finally {
      plugin.debug(`${toolName(tool)} took ${Math.round(performance.now() - started)} ms`);
    }
  });
}

/** DSH runs text blocks together with nothing between them. */
const joined = (content: Block[]) => [textBlock(textOf(content)), ...content.filter(({ type }) => type !== 'text')];

/** Goes on as a background job once the work proves long. A mistake in the request is answered at once. */
export async function answerInBackground(plugin: Plugin, label: string, request: Request): Promise<Answer> {
  const { agent, signal } = request;
  const stop = new AbortController();
  const cancel = () => stop.abort();
  if (signal.aborted) cancel();
  signal.addEventListener('abort', cancel);
  let tell = () => {};
  const begun = new Promise<'begun'>((resolve) => (tell = () => resolve('begun')));
  const done = answer(plugin, { ...request, signal: stop.signal, tell, textOnly: true });
  const outcome = done.then(({ content, failed }): JobOutcome => ({
    status: stop.signal.aborted ? 'killed' : failed ? 'failed' : 'completed',
    output: textOf(content),
  }));
  const isLong = (await Promise.race([done, begun])) === 'begun';
  const id = isLong && agent && plugin.dsh.asJob(agent, label, outcome, cancel);
  if (!id) return done;
  signal.removeEventListener('abort', cancel);
  return { content: [textBlock(`Started as background job ${id}, which reports when it is done.`)], data: { job: id } };
}
