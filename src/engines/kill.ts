import { spawn, type ChildProcess } from 'node:child_process';
import treeKill from 'tree-kill';
import { packageFile } from '../base/package.ts';

/** With all that it started. */
export const killTree = (child: Pick<ChildProcess, 'pid'> & { kill(signal: 'SIGKILL'): unknown }): void =>
  void (child.pid && treeKill(child.pid, 'SIGKILL', () => child.kill('SIGKILL')));

/** Should this process die, the guard kills the other. Killing the guard calls that off. */
export const guardOver = (pid: number): ChildProcess =>
  spawn(process.execPath, [packageFile('dist', 'guard.cjs'), String(pid)], {
    stdio: ['pipe', 'ignore', 'ignore'],
    detached: true,
    windowsHide: true,
  });
