// Runs in DSH's web page, which shows a plugin's settings only through a card of the plugin's own.
import { SETTINGS_NAME, type Field, type Sheet } from './sheet.ts';

interface React {
  createElement(type: unknown, properties: object | null, ...children: unknown[]): unknown;
  useState<Value>(first: Value): [Value, (next: Value) => void];
  useSyncExternalStore<Value>(subscribe: (listener: () => void) => () => void, read: () => Value): Value;
}

interface Scope {
  getSnapshot(): { value?: Sheet; base?: Sheet['given']; user?: Sheet['given']; writable: boolean };
  subscribe(listener: () => void): () => void;
  set(key: string, value: unknown): Promise<void>;
  unset(key: string): Promise<void>;
}

interface PageContext {
  settingsScope: { bind(section: { namespace: string; decode(value: unknown): unknown }): Scope };
  slots: {
    inject(slot: string, fill: () => unknown): void;
    register(place: { name: string; key: string }, component: () => unknown): unknown;
  };
}

declare const __ModuleLoader__: {
  load(plugin: { id: string; factory(require: (name: 'react') => React): object }): void;
};

const SLOT = 'settings.plugin.item';
const BORDER = '1px solid var(--dsw-alias-border-l2)';
const STYLE = {
  card: { listStyle: 'none', border: BORDER, borderRadius: 12, padding: '14px 16px' },
  title: { cursor: 'pointer', fontWeight: 600 },
  row: { display: 'grid', gap: 4, marginTop: 12, fontSize: 13 },
  input: { border: BORDER, borderRadius: 8, padding: '6px 10px', background: 'none', color: 'inherit' },
  note: { color: 'var(--dsw-alias-label-tertiary)', fontSize: 12 },
};

const shown = (value: unknown): string => (typeof value === 'string' ? value : (JSON.stringify(value) ?? ''));

function cardFor({ createElement: element, useState, useSyncExternalStore }: React, scope: Scope) {
  const subscribe = (listener: () => void) => scope.subscribe(listener);
  const useSettings = () => useSyncExternalStore(subscribe, () => scope.getSnapshot());

  function Row({ field: { key, usual, otherwise, variable, overruled } }: { field: Field }) {
    const { base, user, writable } = useSettings();
    const [refused, setRefused] = useState(false);
    // The text is saved as typed, and read as the setting's environment variable would be.
    async function save(text: string) {
      if (text !== shown(user?.[key])) await (text ? scope.set(key, text) : scope.unset(key));
      setRefused(text !== shown(scope.getSnapshot().user?.[key]));
    }
    const origin = overruled ? `${variable} is set, and comes first.` : variable && `Variable: ${variable}.`;
    return element(
      'label',
      { style: STYLE.row },
      key,
      element('input', {
        key: shown(user?.[key]),
        name: key,
        style: STYLE.input,
        disabled: !writable,
        defaultValue: shown(user?.[key]),
        placeholder: shown(base?.[key] ?? otherwise),
        onBlur: ({ target }: { target: HTMLInputElement }) => void save(target.value.trim()),
        onKeyDown: ({ key, target }: { key: string; target: HTMLInputElement }) => key === 'Enter' && target.blur(),
      }),
      refused && element('strong', { role: 'alert' }, 'Not saved. Check the value, and try again.'),
      element('span', { style: STYLE.note }, `Default: ${shown(usual) || 'none'}. ${origin ?? ''}`),
    );
  }

  return function Card() {
    const rows = (useSettings().value?.fields ?? []).map((field) => element(Row, { key: field.key, field }));
    const advice = 'Enter saves a value, and an empty one is inherited. Start a new conversation to use it.';
    const title = element('summary', { style: STYLE.title }, 'Gandi Studio');
    return element(
      'li',
      { style: STYLE.card },
      element('details', null, title, element('p', { style: STYLE.note }, advice), rows),
    );
  };
}

__ModuleLoader__.load({
  id: 'gandi-studio/dsh',
  factory: (require) => ({
    inject: ['slots', 'connection', 'remote', 'settingsScope'],
    apply({ slots, settingsScope }: PageContext) {
      const card = cardFor(
        require('react'),
        settingsScope.bind({ namespace: SETTINGS_NAME, decode: (value) => value }),
      );
      slots.inject(SLOT, () => slots.register({ name: SLOT, key: SETTINGS_NAME }, card));
    },
  }),
});
