// A browser in which anyone's code may run: it has a sandbox or a user with no rights, a throw-away profile and no network.
import { chmodSync, chownSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Browser } from 'playwright-core';
import { GandiError } from '../../base/errors.ts';
import { launchChromium, NO_NETWORK, type BrowserSettings } from './chromium.ts';
import { findBrowser } from './find.ts';

export interface Launched {
  browser: Browser;
  /** Why it is not sealed, if it is not. */
  unsealed?: string;
}

const NOBODY = 65534;

/** Of two equal flags the later counts. The profile that Playwright makes is root's alone. */
const AS_NOBODY = `#!/bin/sh
cd "$HOME" && exec setpriv --reuid=${NOBODY} --regid=${NOBODY} --clear-groups --inh-caps=-all $MORE_LIMITS \\
  "$BROWSER_PROGRAM" "$@" --user-data-dir="$HOME/profile"
`;

/** It gets none of root's environment, which may hold secrets. */
async function launchAsNobody(settings: BrowserSettings, sandbox: boolean): Promise<Browser> {
  const program = findBrowser(settings.browserPath);
  const folder = mkdtempSync(join(tmpdir(), 'gandi-'));
  const remove = () => {
    process.off('exit', remove);
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  };
  process.on('exit', remove);
  try {
    const [script, home] = [join(folder, 'start'), join(folder, 'home')];
    chmodSync(folder, 0o711);
    writeFileSync(script, AS_NOBODY, { mode: 0o700 });
    mkdirSync(home, 0o700);
    chownSync(home, NOBODY, NOBODY);
    const { PATH, LD_LIBRARY_PATH } = process.env;
    // Some systems start Chromium's sandbox through a program that has to gain rights.
    const MORE_LIMITS = sandbox ? '' : '--no-new-privs';
    const env = { PATH, LD_LIBRARY_PATH, HOME: home, TMPDIR: home, BROWSER_PROGRAM: program, MORE_LIMITS };
    return await launchChromium({ ...settings, browserPath: script }, { sandbox, env, afterClosing: remove });
  } catch (error) {
    remove();
    throw error;
  }
}

/** A script that starts the browser, or the system's own flags, can undo ours. */
async function undoneFlag(browser: Browser, needsSandbox: boolean): Promise<string | undefined> {
  const session = await browser.newBrowserCDPSession();
  const flags = (await session.send('Browser.getBrowserCommandLine')).arguments.map((it) => it.replace(/^-+/, '--'));
  const nameOf = (flag: string) => flag.split('=')[0];
  const last = (flag: string) => flags.findLast((other) => nameOf(other) === nameOf(flag));
  const barred = ['--disable-web-security', ...(needsSandbox ? ['--no-sandbox', '--single-process'] : [])];
  return barred.find(last) ?? NO_NETWORK.filter((flag) => last(flag) !== flag).map(nameOf)[0];
}

async function judged(browser: Browser, needsSandbox: boolean): Promise<Launched> {
  const unsealed = await undoneFlag(browser, needsSandbox).then(
    (flag) => flag && `its program sets ${flag}`,
    () => 'it does not tell how it was started',
  );
  return { browser, unsealed };
}

/** On Linux, Chromium has no sandbox for root. Most containers allow it to no user, and there the user is the seal. */
export async function launchSealed(settings: BrowserSettings): Promise<Launched> {
  if (settings.allowNetwork)
    return { browser: await launchChromium(settings), unsealed: 'the setting allowNetwork is on' };
  if (process.platform !== 'linux' || process.getuid!() !== 0)
    return judged(await launchChromium(settings, { sandbox: true }), true);
  const browser = await launchAsNobody(settings, true)
    .catch((error: unknown) =>
      error instanceof GandiError && error.details?.lacksSandbox ? launchAsNobody(settings, false) : undefined,
    )
    .catch(() => undefined);
  if (browser) return judged(browser, false);
  return {
    browser: await launchChromium(settings),
    unsealed:
      'it runs as root, since the user "nobody" could not start it. That needs setpriv, and a browser and a temporary folder that every user can reach',
  };
}
