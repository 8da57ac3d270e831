import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { configFolder } from '../../base/config.ts';
import { GandiError } from '../../base/errors.ts';
import { suggest } from '../../base/nearest.ts';
import { utf8Text } from '../../base/utf8.ts';
import { GALLERY } from '../../project/extensions.ts';
import { STUDIO_SETTINGS } from '../../studio/settings.ts';

export const DEFAULT_TEXT_CHARS = 20_000;

export const flag = z.union([z.boolean(), z.stringbool()], 'expected true or false');
const count = (least: number) => z.coerce.number().int().min(least);
const site = z.union([z.literal('off'), z.url({ protocol: /^https?$/ })], 'expected a web address or off');

export const SETTINGS = z.object({
  maxTextChars: count(1000).default(DEFAULT_TEXT_CHARS),
  leaseIdleMs: count(1).default(60_000),
  screenshotOnRun: flag.default(true),
  allowOutsideWorkspace: flag.default(false),
  browserPath: z.string().min(1).optional(),
  allowNetwork: flag.default(false),
  appPath: z.string().min(1).optional(),
  port: count(0).max(65_535).optional(),
  autoLaunch: flag.default(false),
  launchTimeoutMs: count(1).default(45_000),
  ...STUDIO_SETTINGS,
  cliHttpPort: count(0).max(65_535).optional(),
  cliWsPort: count(0).max(65_535).optional(),
  cliAllowedOrigins: z.string().optional(),
  approvalTimeoutMs: count(1).default(120_000),
  galleryUrl: site.default(GALLERY),
  marketUrl: site.default('https://bfs-web.ccw.site'),
});

export type Settings = z.output<typeof SETTINGS> & { configFolder: string };

const KEYS = Object.keys(SETTINGS.shape);

export const variableOf = (key: string): string => `GANDI_${key.replace(/[A-Z]/g, '_$&').toUpperCase()}`;

/** What a host must pass on from its environment. */
export const VARIABLES = [
  ...KEYS.map(variableOf),
  'GANDI_CONFIG_DIR',
  'GANDI_CLIENT',
  'XDG_CONFIG_HOME',
  'DISPLAY',
  'WAYLAND_DISPLAY',
];

function readSettingsFile(file: string): object {
  if (!existsSync(file)) return {};
  const text = utf8Text(readFileSync(file), file);
  let saved: object;
  try {
    saved = Object(JSON.parse(text)) as object;
  } catch (cause) {
    throw new GandiError('E_USAGE', `${file} is not JSON (${(cause as Error).message}). Mend or delete it.`);
  }
  const unknown = Object.keys(saved).find((key) => !KEYS.includes(key));
  if (unknown) throw new GandiError('E_USAGE', `${file} has no setting "${unknown}". ${suggest(unknown, KEYS)}`);
  return saved;
}

/** From the environment, then the host's configuration, then the user's file. Nothing in a project counts. */
export function loadSettings(fromHost: Partial<Settings> = {}, env: NodeJS.ProcessEnv = process.env): Settings {
  const file = join(configFolder(env), 'settings.json');
  const fromEnv = Object.fromEntries(
    KEYS.flatMap((key) => (env[variableOf(key)] ? [[key, env[variableOf(key)]]] : [])),
  );
  const parsed = SETTINGS.safeParse({ ...readSettingsFile(file), ...fromHost, ...fromEnv });
  if (parsed.success) return { ...parsed.data, configFolder: configFolder(env) };
  const { path, message } = parsed.error.issues[0]!;
  const key = String(path[0]);
  const place = key in fromEnv ? variableOf(key) : key in fromHost ? "the host's configuration" : file;
  throw new GandiError('E_USAGE', `The setting ${key} is not valid (${message}). Change it in ${place}.`);
}
