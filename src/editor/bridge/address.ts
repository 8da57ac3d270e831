// How our own processes find the local service. Every command starts here, so it loads next to nothing.
import { readFileSync } from 'node:fs';
import type { ClientRequest, RequestOptions } from 'node:http';
import { join } from 'node:path';
import { GandiError } from '../../base/errors.ts';

/** What a running service leaves in a file that only its user can read. */
export interface ServiceRecord {
  pid: number;
  port: number;
  token: string;
  /** The code that it runs. */
  build: string;
  /** The ports and origins that it was started with. */
  settings: Record<string, unknown>;
}

export const bridgeFolder = (config: string): string => join(config, 'bridge');

export const serviceFile = (config: string): string => join(bridgeFolder(config), 'service.json');

export function findService(config: string): ServiceRecord | undefined {
  try {
    const { state } = JSON.parse(readFileSync(serviceFile(config), 'utf8')) as { state: ServiceRecord };
    // The port of a service that was killed may be someone else's by now.
    process.kill(state.pid, 0);
    return state;
  } catch {
    return undefined;
  }
}

function portOf(service: ServiceRecord): number {
  const endpoint = process.env.GANDI_CLI_ENDPOINT;
  if (!endpoint) return service.port;
  const port = /^http:\/\/(?:127\.0\.0\.1|localhost):(\d+)\/?$/.exec(endpoint)?.[1];
  if (port) return Number(port);
  throw new GandiError(
    'E_USAGE',
    `GANDI_CLI_ENDPOINT is ${endpoint}, and the service's token must stay on this computer. Give http://127.0.0.1:PORT, or unset it.`,
  );
}

export const requestTo = (service: ServiceRecord, options: RequestOptions): ClientRequest =>
  process.getBuiltinModule('node:http').request({
    ...options,
    host: '127.0.0.1',
    port: portOf(service),
    agent: false,
    headers: { ...options.headers, authorization: `Bearer ${service.token}` },
  });
