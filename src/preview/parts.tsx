// Small pieces that several views share.
import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { Disconnected } from './api.ts';
import { useWords } from './words.ts';

/** The header tells of a lost connection, once for all. */
export const Trouble = ({ error }: { error?: Error }) =>
  error && !(error instanceof Disconnected) ? (
    <pre class="notice bad" role="alert">
      {error.message}
    </pre>
  ) : null;

export const Empty = ({ children }: { children: ComponentChildren }) => <p class="empty">{children}</p>;

const MARKS: Record<string, [sign: string, tone: string]> = {
  PASS: ['✓', 'good'],
  FAIL: ['✕', 'bad'],
  UNCHECKED: ['?', 'warn'],
};

export function Mark({ verdict }: { verdict: string }) {
  const [sign, tone] = MARKS[verdict] ?? ['–', ''];
  const label = useWords().verdicts[verdict];
  return (
    <span class={`mark ${tone}`} role="img" aria-label={label} title={label}>
      {sign}
    </span>
  );
}

/** Its content is made only while it is open. */
export function Fold({
  head,
  isOpenAtFirst = false,
  children,
}: {
  head: ComponentChildren;
  isOpenAtFirst?: boolean;
  children: ComponentChildren;
}) {
  const [isOpen, setOpen] = useState(isOpenAtFirst);
  return (
    <details open={isOpen} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>{head}</summary>
      {isOpen && <div class="inside">{children}</div>}
    </details>
  );
}
