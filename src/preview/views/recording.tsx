import { useEffect, useRef, useState } from 'preact/hooks';
import type { RunResult } from '../../driver/result.ts';
import type { Reading } from '../../server/preview/recording.ts';
import { ask, useAnswer, type Output } from '../api.ts';
import { Trouble } from '../parts.tsx';
import type { Recording } from '../player/messages.ts';
import { termIn, useWords } from '../words.ts';

function readingsOf({ targets: [stage, ...sprites], clones }: RunResult): Reading[] {
  const variablesOf = (variables: Record<string, string>, owner?: string) =>
    Object.entries(variables).map(([variable, value]): Reading => ({ owner, what: 'variable', variable, value }));
  return [
    ...variablesOf(stage!.variables),
    ...sprites.flatMap(({ name: owner, x, y, costume, visible, variables }) => {
      const facts = {
        x: Math.round(x),
        y: Math.round(y),
        costume,
        visible,
        clones: Object.hasOwn(clones, owner) ? clones[owner] : 0,
      };
      const own = Object.entries(facts).map(([what, value]) => ({ owner, what, value: String(value) }) as Reading);
      return [...variablesOf(variables, owner), ...own];
    }),
  ];
}

/** Only what the replay gives too is worth expecting. */
async function steadyReadings({ play, seen }: Recording) {
  const replayed = readingsOf(await ask('tryRecording', { play }));
  const nameOf = (reading: Reading) => JSON.stringify({ ...reading, value: '' });
  const [again, named] = [new Set(replayed.map((reading) => JSON.stringify(reading))), new Set(replayed.map(nameOf))];
  // The player also sees the variables that the compiler made.
  const all = readingsOf(seen).filter((reading) => named.has(nameOf(reading)));
  const steady = all.filter((reading) => again.has(JSON.stringify(reading)));
  return { steady, unsteady: all.length - steady.length };
}

export function SaveRecording({
  recording,
  onSaved,
  onClose,
}: {
  recording: Recording;
  onSaved(): void;
  onClose(): void;
}) {
  const words = useWords();
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => dialog.current!.showModal(), []);
  const { value, error } = useAnswer(() => steadyReadings(recording), [recording]);
  const [name, setName] = useState(words.myPlay);
  const [wanted, setWanted] = useState(new Map<Reading, string>());
  const [outcome, setOutcome] = useState<{ isBusy?: true; saved?: Output<'saveRecording'>; error?: Error }>({});
  const want = (reading: Reading, text: string | undefined) =>
    setWanted(
      (last) => new Map(text === undefined ? [...last].filter(([it]) => it !== reading) : [...last, [reading, text]]),
    );

  function save(event: Event) {
    event.preventDefault();
    if (outcome.isBusy) return;
    setOutcome({ isBusy: true });
    const chosen = [...wanted].map(([reading, text]) => ({ ...reading, wanted: text }));
    ask('saveRecording', { name, play: recording.play, chosen }).then(
      (saved) => (setOutcome({ saved }), onSaved()),
      (error: Error) => setOutcome({ error }),
    );
  }
  const { saved } = outcome;
  // The focus goes to the first reading when those come, and to Close in the end.
  useEffect(() => {
    if (saved || name === words.myPlay) dialog.current!.querySelector<HTMLElement>('input, button')!.focus();
  }, [value, saved]);
  return (
    <dialog class="card" ref={dialog} onClose={onClose} aria-labelledby="choose">
      <form onSubmit={save}>
        <h2 id="choose">{saved ? name : words.choose}</h2>
        {saved ? (
          <p class={`notice ${saved.passes ? 'good' : 'warn'}`} role="status">
            {words.saved(saved.file, saved.passes)}
          </p>
        ) : (
          <>
            <p class="hint">{value || error ? words.chooseHint : words.confirming}</p>
            <div class="readings">
              {value?.steady.map((reading) => {
                const { owner, what, variable = termIn(words, what) } = reading;
                return (
                  <div>
                    <label>
                      <input
                        type="checkbox"
                        checked={wanted.has(reading)}
                        onChange={({ currentTarget }) =>
                          want(reading, currentTarget.checked ? reading.value : undefined)
                        }
                      />
                      <span>
                        {owner !== undefined && <small>{owner} </small>}
                        {variable}
                      </span>
                    </label>
                    <input
                      type="text"
                      aria-label={`${owner ?? ''} ${variable} =`}
                      value={wanted.get(reading) ?? reading.value}
                      onInput={({ currentTarget }) => want(reading, currentTarget.value)}
                    />
                  </div>
                );
              })}
            </div>
            {Boolean(value?.unsteady) && <p class="notice warn">{words.unsteady(value!.unsteady)}</p>}
            <label class="name">
              {words.testName}
              <input type="text" required value={name} onInput={({ currentTarget }) => setName(currentTarget.value)} />
            </label>
            <Trouble error={error ?? outcome.error} />
          </>
        )}
        <footer>
          <button type="button" onClick={() => dialog.current!.close()}>
            {saved ? words.close : words.discard}
          </button>
          {!saved && (
            <button class="primary" disabled={wanted.size === 0} aria-disabled={outcome.isBusy}>
              {words.save}
            </button>
          )}
        </footer>
      </form>
    </dialog>
  );
}
