import type { Progress } from '@modelcontextprotocol/sdk/types.js';
import type { Call } from '../tools/core/tool.ts';

/** Hosts give up on a call that is silent for a minute. */
const HEARTBEAT_MS = 15_000;
/** The protocol wants each report to be higher than the last, even when no more is done. */
const NUDGE = 2 ** -16;

/** Reports a call's progress until it is ended, and that it is alive while it waits its turn or an engine works. */
export function reporter(
  send: (report: Progress) => void,
): Required<Pick<Call, 'progress' | 'tell'>> & { end(): void } {
  let last: Progress = { progress: 0 };
  const report = ({ progress = 0, ...news }: Partial<Progress>) =>
    send((last = { ...last, ...news, progress: Math.max(progress, last.progress + NUDGE) }));
  const heartbeat = setInterval(() => report({}), HEARTBEAT_MS).unref();
  return {
    progress: (progress, total) => report({ progress, total }),
    tell: (message) => report({ message }),
    end: () => clearInterval(heartbeat),
  };
}
