import { GandiError } from '../../base/errors.ts';
import { findApp, isRunning } from './apps.ts';
import type { DebugPort } from './transport.ts';

export interface Absence {
  state: 'notRunning' | 'noDebugPort' | 'noTab';
  advice: string;
}

/** Why the debug port leads to no editor. */
export async function whyAbsent(debugPort: DebugPort, appPath = debugPort.settings.appPath): Promise<Absence> {
  const { port } = debugPort;
  if (await debugPort.tabs())
    return { state: 'noTab', advice: `Port ${port} answers, with no editor tab. "launch" opens one.` };
  try {
    const program = findApp(appPath);
    if (!(await isRunning(program)))
      return { state: 'notRunning', advice: `${program} is not running. "launch" starts it.` };
    const advice = `${program} is running without the debug port ${port}, and cannot gain one. Have the user save their work and close it, and then call "launch".`;
    return { state: 'noDebugPort', advice };
  } catch (error) {
    if (!(error instanceof GandiError)) throw error;
    return { state: 'notRunning', advice: `Nothing listens on the debug port ${port}. ${error.message}` };
  }
}
