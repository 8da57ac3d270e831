import { useState } from 'preact/hooks';
import { ask, useAnswer, type Output } from '../api.ts';
import { Empty, Fold, Trouble } from '../parts.tsx';
import { termIn, useWords } from '../words.ts';

type Turn = Output<'overview'>['turns'][number];

const TONES: Record<string, string> = { '+': 'good', '-': 'bad', '@': 'remark' };

function Changes({ id, files }: Turn) {
  const words = useWords();
  const { value, error } = useAnswer((signal) => ask('turnChanges', { id }, signal), [id, files.join()]);
  if (!value) return error ? <Trouble error={error} /> : <p class="hint">{words.loading}</p>;
  const { facts, pages, picture } = value;
  return (
    <>
      {facts.length + pages.length === 0 && <p class="hint">{words.noDifference}</p>}
      {facts.map(({ owner, kind, name, change, from, to }) => (
        <p class="fact">
          <span class={`badge ${{ added: 'good', removed: 'bad', changed: '' }[change]}`}>{words.changes[change]}</span>{' '}
          {owner !== undefined && <b>{owner} </b>}
          {kind === 'setting' ? `${termIn(words, name)}: ${from} → ${to}` : `${termIn(words, kind)} “${name}”`}
        </p>
      ))}
      {picture && <img class="sheet" src={picture} alt={words.costumes} />}
      {pages.map(({ file, lines }) => (
        <div class="diff">
          <h3 class="file">{file}</h3>
          {lines.map((line) => (
            <code class={TONES[line[0]!]}>{line}</code>
          ))}
        </div>
      ))}
    </>
  );
}

function TurnItem({ turn, isNewest }: { turn: Turn; isNewest: boolean }) {
  const words = useWords();
  const { id, label, client, at, undoes, isUndone } = turn;
  const [outcome, setOutcome] = useState<{ isBusy?: true; skipped?: string[]; error?: Error }>({});
  // A disabled button would lose the keyboard's focus.
  const isSpent = isUndone || outcome.isBusy;
  function undo() {
    if (isSpent) return;
    setOutcome({ isBusy: true });
    ask('undoTurn', { id }).then(
      (skipped) => setOutcome({ skipped }),
      (error: Error) => setOutcome({ error }),
    );
  }
  const time = new Date(at).toLocaleString(words.language, { dateStyle: 'medium', timeStyle: 'short' });
  const title = undoes === undefined ? label : words.undid(undoes);
  const head = (
    <>
      <span class="mark">{id}</span>
      <span class="title">
        {isUndone ? <s>{title}</s> : title}
        <small>
          {client} · {time}
        </small>
      </span>
    </>
  );
  return (
    <li class="turn">
      <Fold head={head} isOpenAtFirst={isNewest}>
        <Changes {...turn} />
      </Fold>
      <button aria-disabled={isSpent} onClick={undo}>
        {isUndone ? words.undone : words.undo}
      </button>
      <Trouble error={outcome.error} />
      {Boolean(outcome.skipped?.length) && (
        <p class="notice warn" role="alert">
          {words.leftAlone(outcome.skipped!.join(', '))}
        </p>
      )}
    </li>
  );
}

export function Turns({ turns }: { turns: Turn[] }) {
  const words = useWords();
  if (turns.length === 0) return <Empty>{words.noTurns}</Empty>;
  return (
    <ul class="list">
      {turns.map((turn, at) => (
        <TurnItem key={turn.id} turn={turn} isNewest={at === 0} />
      ))}
    </ul>
  );
}
