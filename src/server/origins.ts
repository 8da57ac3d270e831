import { GandiError } from '../base/errors.ts';

const EDITOR_ORIGINS = [
  'https://gandi.kuke.ink',
  'https://www.ccw.site',
  'https://turbowarp.org',
  'https://scratch.mit.edu',
];

const LOOPBACK = /^https?:\/\/(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/;

function originOf(given: string): string {
  if (/^https?:\/\/[^*]+$/i.test(given) && URL.canParse(given)) return new URL(given).origin;
  throw new GandiError(
    'E_USAGE',
    `"${given}" in cliAllowedOrigins (GANDI_CLI_ALLOWED_ORIGINS) is not one site. Write each like https://editor.example, with commas between.`,
  );
}

/** Which sites may ask to connect. `more` is the setting cliAllowedOrigins. */
export function editorOrigins(more = ''): (origin: string) => boolean {
  const named = new Set([...EDITOR_ORIGINS, ...(more.match(/[^\s,]+/g) ?? []).map(originOf)]);
  return (origin) => named.has(origin) || LOOPBACK.test(origin);
}
