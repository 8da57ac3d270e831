// Asking the person. Nothing that a model can pass to a tool counts as an answer.
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { GandiError } from '../../base/errors.ts';
import type { EditorLink } from '../../editor/link.ts';
import type { Approve, Call } from './tool.ts';

export interface Request {
  question: string;
  /** What the person can do where there is no way to ask them. */
  otherwise: string;
  /** The editor and its project, where the request is about one. */
  editor?: { link: EditorLink; generation: string };
}

const POLL_MS = 250;

/** Two questions at once could be taken for one another. */
const queues = new WeakMap<object, Promise<unknown>>();

const inPage =
  (link: EditorLink): Approve =>
  async (text, signal) => {
    const id = randomUUID();
    try {
      for (; ; await sleep(POLL_MS, undefined, { signal })) {
        const { answer } = await link.call('ask', { id, text }, { signal });
        if (answer !== undefined) return answer;
      }
    } finally {
      link.call('withdraw', { id }, { timeoutMs: 1000 }).catch(() => {});
    }
  };

/** Fails when the editor goes or opens another project. */
async function watch({ link, generation }: NonNullable<Request['editor']>, signal: AbortSignal): Promise<never> {
  while ((await link.call('state', {}, { signal })).generation === generation)
    await sleep(POLL_MS, undefined, { signal });
  throw new GandiError('E_BINDING', 'Another project was opened in the editor, so the question was withdrawn.');
}

/** Returns only if the person agrees: through the front door where that can ask, or else in the editor's page. */
export async function requireApproval(call: Call, { question, otherwise, editor }: Request): Promise<void> {
  const { session, signal } = call;
  const approve = call.approve ?? (editor && inPage(editor.link));
  if (!approve)
    throw new GandiError(
      'E_APPROVAL',
      `This needs a person's approval, and there is no way to ask one from here. ${otherwise}`,
    );
  const { approvalTimeoutMs } = session.settings;
  const asking = new AbortController();
  const ended = new Promise<never>((_, reject) =>
    asking.signal.addEventListener('abort', () => reject(asking.signal.reason)),
  );
  const cancel = () =>
    asking.abort(new GandiError('E_CANCELLED', 'The call was cancelled before anyone had approved it.'));
  const late = `Nobody answered in ${approvalTimeoutMs / 1000} s. Ask the person, and try again when they are there.`;
  const timer = setTimeout(() => asking.abort(new GandiError('E_APPROVAL', late)), approvalTimeoutMs);
  if (signal?.aborted) cancel();
  signal?.addEventListener('abort', cancel);
  if (editor) watch(editor, asking.signal).catch((error: unknown) => asking.abort(error));

  const asked = call.approve ? session : editor!.link;
  const earlier = queues.get(asked) ?? Promise.resolve();
  const answer = Promise.race([ended, earlier.then(() => !asking.signal.aborted && approve(question, asking.signal))]);
  queues.set(
    asked,
    Promise.allSettled([earlier, answer]).then(() => {}),
  );
  try {
    if (!(await answer))
      throw new GandiError('E_APPROVAL', 'The person refused. Do without it, or ask them what they would like.');
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener('abort', cancel);
    asking.abort();
  }
}
