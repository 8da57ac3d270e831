/** The row's id in a profile, and the section in DSH's own settings. */
export const SETTINGS_NAME = 'gandi';

export interface Field {
  key: string;
  /** The default. */
  usual?: unknown;
  /** Its value when DSH gives none. */
  otherwise?: unknown;
  variable?: string;
  /** The variable is set, and comes first. */
  overruled: boolean;
}

/** What the plugin tells its card on the settings page. */
export interface Sheet {
  given: Record<string, unknown>;
  fields: Field[];
}
