import { devNull } from 'node:os';
import type { Browser } from 'playwright-core';
import { GandiError } from '../../base/errors.ts';
import { lazy } from '../../base/lazy.ts';
import { findBrowser } from './find.ts';

export interface BrowserSettings {
  browserPath?: string;
  allowNetwork?: boolean;
}

interface Launch {
  /** By default on, but for root, for whom Chromium refuses to start it. */
  sandbox?: boolean;
  env?: NodeJS.ProcessEnv;
  /** Called once its processes are gone. */
  afterClosing?(): void;
}

/** Drawing in software gives the same pixels with any graphics card, or none. */
const SOFTWARE_DRAWING = ['--use-angle=swiftshader', '--enable-unsafe-swiftshader'];

/**
 * Every connection starts by resolving its host, even one given as a number, and here none resolves. WebRTC's UDP alone
 * does not, so it is sent to a proxy, of which there is none. Headless shells and full browsers spell that differently.
 */
export const NO_NETWORK = [
  '--host-resolver-rules=MAP * ~NOTFOUND',
  '--no-proxy-server',
  '--webrtc-ip-handling-policy=disable_non_proxied_udp',
  '--force-webrtc-ip-handling-policy=disable_non_proxied_udp',
];

/** The first lets us ask for the flags. The system speaks outside the browser, and so would not be muted. */
const UNATTENDED = ['--enable-automation', '--disable-speech-synthesis-api'];

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Closes the browser, which also removes its temporary folders, before a signal ends this process. */
function closeOnSignals(launching: Promise<Browser>): void {
  const onSignal = (signal: NodeJS.Signals) => {
    const passOn = () => process.listenerCount(signal) === 0 && process.kill(process.pid, signal);
    launching.then((browser) => browser.close()).then(passOn, passOn);
  };
  const forget = () => SIGNALS.forEach((signal) => process.off(signal, onSignal));
  for (const signal of SIGNALS) process.once(signal, onSignal);
  // Its folders are removed only after it has gone.
  launching.then((browser) => browser.once('disconnected', () => void browser.close().then(forget, forget)), forget);
}

/** A headless browser with a fresh profile. It is reached by a pipe, so it listens on no port. */
export async function launchChromium(
  { browserPath, allowNetwork }: BrowserSettings,
  { sandbox = process.getuid?.() !== 0, env = process.env, afterClosing }: Launch = {},
): Promise<Browser> {
  const executablePath = findBrowser(browserPath);
  const { chromium } = await import('playwright-core');
  try {
    const launching = chromium
      .launch({
        executablePath,
        args: [...SOFTWARE_DRAWING, ...UNATTENDED, ...(allowNetwork ? [] : NO_NETWORK)],
        // Left to look for a sound server, Linux's sound library makes a temporary folder that outlasts the browser.
        env: { ...env, PULSE_RUNTIME_PATH: `${devNull}/nowhere` },
        chromiumSandbox: sandbox,
        handleSIGINT: false,
        handleSIGTERM: false,
        handleSIGHUP: false,
      })
      .then((browser) => {
        const close = browser.close.bind(browser);
        return Object.assign(browser, { close: lazy(() => close().finally(afterClosing)) });
      });
    closeOnSignals(launching);
    return await launching;
  } catch (cause) {
    const { message } = cause as Error;
    const lacksSandbox = /sandboxing failed|No usable sandbox|Failed to move to new namespace/i.test(message);
    const why = lacksSandbox ? 'this system does not allow its sandbox' : message.split('\n')[0];
    throw new GandiError(
      'E_NO_BROWSER',
      `${executablePath} did not start (${why}). Give another Chromium, Chrome or Edge in the setting browserPath (GANDI_BROWSER_PATH).`,
      { found: executablePath, ...(lacksSandbox && { lacksSandbox }) },
    );
  }
}
