import { homedir } from 'node:os';
import { join, resolve } from 'node:path';

/** Where the user's settings and grants are kept. */
export const configFolder = (env: NodeJS.ProcessEnv = process.env): string =>
  resolve(
    env.GANDI_CONFIG_DIR ?? join(env.XDG_CONFIG_HOME ?? env.APPDATA ?? join(homedir(), '.config'), 'gandi-studio'),
  );
