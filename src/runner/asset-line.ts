// Assets cross to the worker one at a time, when a run first needs them. Most sounds never do.
import { MessageChannel, receiveMessageOnPort } from 'node:worker_threads';
import { GandiError } from '../base/errors.ts';
import { failureOf, type AssetLine, type Reply } from './protocol.ts';

/** The calling thread's end. Returns the worker's end, and closes when that does. */
export function serveAssets(read: (id: number) => Uint8Array): AssetLine {
  const { port1: port, port2: workerPort } = new MessageChannel();
  const bell = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
  port.on('message', (id: number) => {
    try {
      // Posting a view would copy the whole buffer behind it.
      const value = new Uint8Array(read(id));
      port.postMessage({ value } satisfies Reply<Uint8Array>, [value.buffer]);
    } catch (error) {
      port.postMessage({ failure: failureOf(error) } satisfies Reply<Uint8Array>);
    }
    Atomics.store(bell, 0, 1);
    Atomics.notify(bell, 0);
  });
  port.unref();
  return { port: workerPort, bell };
}

/** The worker's end. It blocks, since the VM cannot wait in the middle of a frame. */
export function requestAsset({ port, bell }: AssetLine, id: number): Uint8Array {
  Atomics.store(bell, 0, 0);
  port.postMessage(id);
  // The ring for the last request can come late and wake this one.
  while (Atomics.load(bell, 0) === 0) Atomics.wait(bell, 0, 0);
  const reply = receiveMessageOnPort(port)!.message as Reply<Uint8Array>;
  if ('value' in reply) return reply.value;
  const { code = 'E_FILE', message, details } = reply.failure;
  throw new GandiError(code, message, details);
}
