// Starting and stopping the local service.
import { spawn } from 'node:child_process';
import { closeSync, openSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { GandiError, type ErrorCode } from '../base/errors.ts';
import { packageFile } from '../base/package.ts';
import { bridgeFolder, findService, serviceFile, type ServiceRecord } from '../editor/bridge/address.ts';
import { askService } from '../editor/bridge/client.ts';
import { asGandiError } from '../tools/core/call.ts';
import type { Settings } from '../tools/core/settings.ts';
import type { Commands } from './commands.ts';
import { inTurn, privateFolder } from './secrets.ts';
import { openService, serviceSettings, type Service } from './service.ts';
import { thisBuild } from './terminal.ts';

export interface Started {
  record: ServiceRecord;
  /** False if it was running already. */
  isNew: boolean;
}

/** What a service in the background tells the command that started it. */
type Report = Started | { code: ErrorCode; message: string };

/** The service, if one of this very build is answering. */
async function runningService(settings: Settings): Promise<ServiceRecord | undefined> {
  const record = findService(settings.configFolder);
  if (record?.build !== thisBuild() || !(await askService(record, '/ping'))) return undefined;
  for (const [name, value] of Object.entries(serviceSettings(settings))) {
    if (value !== undefined && value !== record.settings[name])
      throw new GandiError('E_SERVICE', `The service is running with another ${name}. Run "gandi stop" first.`);
  }
  return record;
}

/** Says whether one was running. */
export const stopService = (config: string): Promise<boolean> =>
  inTurn(config, async () => {
    const wasRunning = (await askService(findService(config), '/stop')) !== undefined;
    rmSync(serviceFile(config), { force: true });
    return wasRunning;
  });

/** Makes this process the service, unless one is running. One of another build gives way. */
export async function becomeService(
  settings: Settings,
  commands: Commands,
  log: (line: string) => void,
): Promise<Started & Partial<Service>> {
  const report = (message: Report) => process.send?.(message, undefined, undefined, () => {});
  try {
    const started = await inTurn(settings.configFolder, async () => {
      const record = await runningService(settings);
      if (record) return { record, isNew: false };
      await stopService(settings.configFolder);
      return { ...(await openService(settings, commands, log)), isNew: true };
    });
    report({ record: started.record, isNew: started.isNew });
    return started;
  } catch (error) {
    const { code, message } = asGandiError(error);
    report({ code, message });
    throw error;
  }
}

export async function startInBackground(settings: Settings): Promise<Started> {
  const record = await runningService(settings);
  if (record) return { record, isNew: false };
  const folder = privateFolder(bridgeFolder(settings.configFolder));
  const logFile = join(folder, 'service.log');
  const log = openSync(logFile, 'w', 0o600);
  const child = spawn(process.execPath, [packageFile('dist', 'gandi.js'), 'connect'], {
    cwd: folder,
    env: { ...process.env, GANDI_CONFIG_DIR: settings.configFolder },
    stdio: ['ignore', 'ignore', log, 'ipc'],
    detached: true,
    windowsHide: true,
  });
  closeSync(log);
  const report = await new Promise<Report>((resolve, reject) => {
    child.on('message', resolve).on('error', reject);
    child.on('disconnect', () => resolve({ code: 'E_SERVICE', message: `The service did not start. See ${logFile}.` }));
  });
  if (child.connected) child.disconnect();
  child.unref();
  if ('code' in report) throw new GandiError(report.code, report.message);
  return report;
}
