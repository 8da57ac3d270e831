import { useEffect, useState } from 'preact/hooks';
import type { Actions } from '../server/preview/preview.ts';

type Input<Name extends keyof Actions> = Parameters<Actions[Name]['run']>[0];
export type Output<Name extends keyof Actions> = Awaited<ReturnType<Actions[Name]['run']>>;

/** The service is gone, or no longer knows this page's key. */
export class Disconnected extends Error {}

export async function ask<Name extends keyof Actions>(
  name: Name,
  input: Input<Name>,
  signal?: AbortSignal,
): Promise<Output<Name>> {
  const headers = { authorization: `Bearer ${location.hash.slice(1)}` };
  const response = await fetch(name, { method: 'POST', headers, body: JSON.stringify(input), signal }).catch(() => {});
  if (!response || response.status === 401) throw new Disconnected();
  if (!response.ok) throw new Error(await response.text());
  const { value, error } = (await response.json()) as { value: Output<Name>; error?: string };
  if (error !== undefined) throw new Error(error);
  return value;
}

export interface Answer<Value> {
  /** The last that came, which stays while the next is on its way or has failed. */
  value?: Value;
  error?: Error;
  isBusy: boolean;
}

/** Does `work` whenever one of `causes` changes, and drops what it was doing before. */
export function useAnswer<Value>(
  work: (signal: AbortSignal) => Promise<Value> | undefined,
  causes: unknown[],
): Answer<Value> {
  const [answer, setAnswer] = useState<Answer<Value>>({ isBusy: true });
  useEffect(() => {
    const ending = new AbortController();
    const update = (news: Partial<Answer<Value>>) => {
      if (!ending.signal.aborted) setAnswer((last) => ({ ...last, isBusy: false, ...news }));
    };
    update({ isBusy: true });
    work(ending.signal)?.then(
      (value) => update({ value, error: undefined }),
      (error: Error) => update({ error }),
    );
    return () => ending.abort();
  }, causes);
  return answer;
}

const LONGEST_PAUSE_MS = 500;

/** Asks again and again, less often where that is slow, and changes only when the answer does. */
export function usePolled<Value>(work: () => Promise<Value>, pauseMs: number): Omit<Answer<Value>, 'isBusy'> {
  const [answer, setAnswer] = useState<Omit<Answer<Value>, 'isBusy'>>({});
  useEffect(() => {
    let [isOver, last] = [false, ''];
    async function poll(): Promise<void> {
      const began = performance.now();
      const news = await work().then(
        (value) => ({ value, error: undefined }),
        (error: Error) => ({ error }),
      );
      if (isOver) return;
      const text = JSON.stringify([news, news.error?.message]);
      if (text !== last) setAnswer((earlier) => ({ ...earlier, ...news }));
      last = text;
      setTimeout(poll, Math.max(pauseMs, Math.min(LONGEST_PAUSE_MS, 10 * (performance.now() - began))));
    }
    void poll();
    return () => void (isOver = true);
  }, []);
  return answer;
}
