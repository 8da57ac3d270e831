// Node 20 gives the processor time of a process, and not of a thread. Busy threads get even shares of it.
let busyWorkers = 0;
let processMs = 0;
let shareMs = 0;

/** A clock that moves on by the processor time that one busy worker gets. */
export function workerTimeMs(): number {
  const { user, system } = process.cpuUsage();
  const now = (user + system) / 1000;
  shareMs += (now - processMs) / Math.max(busyWorkers, 1);
  processMs = now;
  return shareMs;
}

export async function asBusyWorker<T>(job: () => Promise<T>): Promise<T> {
  workerTimeMs();
  busyWorkers++;
  try {
    return await job();
  } finally {
    workerTimeMs();
    busyWorkers--;
  }
}
