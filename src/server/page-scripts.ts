// The page side of the bridge, in the three forms that scripts/bridge.js builds.
import { readFileSync } from 'node:fs';
import { packageFile } from '../base/package.ts';
import type { Route } from './http.ts';
import { isSecret } from './secrets.ts';

const FILES = {
  plugin: 'gandi-plugin.js',
  extension: 'turbowarp-extension.js',
  userscript: 'gandi-studio.user.js',
};

export type ScriptUrls = Record<keyof typeof FILES, string>;

export const scriptUrls = (port: number, key: string): ScriptUrls =>
  Object.fromEntries(
    Object.entries(FILES).map(([form, file]) => [form, `http://127.0.0.1:${port}/load/${key}/${file}`]),
  ) as ScriptUrls;

/** The key keeps other sites from finding out that the service runs. */
export const scriptRoute = (key: string, socketPort: () => number): Route => ({
  method: 'GET',
  path: /^\/load\/(\w+)\/([\w.-]+)$/,
  pages: 'editors',
  admits: ({ parts: [given, file] }) => isSecret(given, key) && Object.values(FILES).includes(file!),
  answer: ({ parts: [, file] }) => ({
    type: 'text/javascript',
    body: readFileSync(packageFile('dist', file!), 'utf8').replace(/(?<=const SERVICE_PORT = )\d+/, `${socketPort()}`),
  }),
});
