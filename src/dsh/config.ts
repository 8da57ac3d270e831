import { z } from 'zod';
import { GandiError } from '../base/errors.ts';
import { suggest } from '../base/nearest.ts';
import { flag, loadSettings, SETTINGS, variableOf, type Settings } from '../tools/core/settings.ts';
import type { Field, Sheet } from './web/sheet.ts';

const SWITCHES = z.object({
  enableScratch: flag.default(true),
  enableStudio: flag.default(true),
  enableSystemPrompt: flag.default(false),
  registerSkill: flag.default(true),
  debug: flag.default(false),
});

const EVERYTHING = SWITCHES.extend(SETTINGS.shape);
const KEYS = Object.keys(EVERYTHING.shape);
const DEBUG_VARIABLE = 'DSH_TUI_DEBUG';

export type Switches = z.output<typeof SWITCHES>;

/** Only what the user has written. A default filled in here would hide their settings file. */
export type Given = Record<string, unknown>;

export function checked(config: unknown): Given {
  const refuse = (fault: string) => new GandiError('E_USAGE', fault);
  if (typeof (config ?? {}) !== 'object' || Array.isArray(config))
    throw refuse('The config must be a table of settings.');
  const given = Object.fromEntries(Object.entries(config ?? {}).filter(([, value]) => value != null));
  const unknown = Object.keys(given).find((key) => !KEYS.includes(key));
  if (unknown) throw refuse(`There is no setting "${unknown}". ${suggest(unknown, KEYS)}`);
  const [issue] = EVERYTHING.safeParse(given).error?.issues ?? [];
  if (issue) throw refuse(`The setting ${issue.path.join('.')} is not valid (${issue.message}).`);
  return given;
}

export function switchesOf(given: Given): Switches {
  const debug = process.env[DEBUG_VARIABLE];
  // The variable is not ours alone, so any value but a plain no means yes.
  return { ...SWITCHES.parse(given), ...(debug && { debug: flag.safeParse(debug).data ?? true }) };
}

export const settingsOf = (given: Given): Settings => loadSettings(given);

/** What each setting would be if DSH gave none. A damaged settings file is reported by the tools. */
function inherited(): Given {
  try {
    return { ...SWITCHES.parse({}), ...loadSettings() };
  } catch {
    return {};
  }
}

export function sheetOf(config: unknown): Sheet {
  const [given, usual, otherwise] = [checked(config), EVERYTHING.parse({}) as Given, inherited()];
  const field = (key: string): Field => {
    const variable = key === 'debug' ? DEBUG_VARIABLE : key in SETTINGS.shape ? variableOf(key) : undefined;
    return {
      key,
      usual: usual[key],
      otherwise: otherwise[key],
      variable,
      overruled: !!variable && !!process.env[variable],
    };
  };
  return { given, fields: KEYS.map(field) };
}
