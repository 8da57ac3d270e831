import { once } from 'node:events';
import type { IncomingMessage } from 'node:http';
import { text } from 'node:stream/consumers';
import { GandiError } from '../../base/errors.ts';
import { requestTo, type ServiceRecord } from './address.ts';

/** Posts JSON to the service. Gives nothing if no service is there, or if it goes away before it has answered. */
export async function askService<Result>(
  service: ServiceRecord | undefined,
  path: string,
  body: object = {},
  signal: AbortSignal = AbortSignal.timeout(30_000),
): Promise<Result | undefined> {
  if (!service) return undefined;
  const request = requestTo(service, { method: 'POST', path, signal });
  const reply = await once(request.end(JSON.stringify(body)), 'response')
    .then(async ([response]: IncomingMessage[]) => ({ status: response!.statusCode, said: await text(response!) }))
    .catch(() => undefined);
  if (signal.aborted) {
    throw new GandiError(
      'E_SERVICE',
      `The local service gives no answer. End its process, ${service.pid}, and run "gandi start".`,
    );
  }
  // A stranger to our token is not our service.
  if (!reply || reply.status === 401) return undefined;
  if (reply.status === 200) return JSON.parse(reply.said) as Result;
  throw new GandiError(reply.status === 413 ? 'E_LIMIT' : 'E_SERVICE', reply.said);
}
