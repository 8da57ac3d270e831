import { useEffect, useState } from 'preact/hooks';
import type { Failure } from '../../playtest/scenarios/index.ts';
import { ask, useAnswer, type Answer, type Output } from '../api.ts';
import { Empty, Fold, Mark, Trouble } from '../parts.tsx';
import { useWords } from '../words.ts';

function Replay({ failure, seed, last }: { failure: Failure; seed: number; last: number }) {
  const words = useWords();
  const [wanted, want] = useState(last);
  const [frame, setFrame] = useState(last);
  const { file, scenario: name } = failure;
  const { value, error, isBusy } = useAnswer(() => ask('replay', { file, name, seed, frame }), [frame, failure]);
  // While one frame is being played, the slider may pass many.
  useEffect(() => void (isBusy || setFrame(wanted)), [wanted, isBusy]);
  return (
    <div class="replay">
      <div>
        {value ? <img src={value.picture} alt={words.frame(value.frame, last)} /> : <p class="hint">{words.loading}</p>}
        <div class="scrubber">
          <button aria-label={words.earlier} onClick={() => want(Math.max(0, wanted - 1))}>
            ‹
          </button>
          <input
            type="range"
            aria-label={words.replay}
            max={last}
            value={wanted}
            onInput={({ currentTarget }) => want(currentTarget.valueAsNumber)}
          />
          <button aria-label={words.later} onClick={() => want(Math.min(last, wanted + 1))}>
            ›
          </button>
        </div>
        <p class="hint" role="status">
          {value && words.frame(value.frame, last)}
        </p>
        <Trouble error={error} />
      </div>
      <dl class="values" tabIndex={0}>
        {value?.values.map(({ owner, what, value }) => (
          <div>
            <dt>
              <small>{owner}</small> {what}
            </dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
    </div>
  );
}

export function Tests({ tests: { value, error, isBusy } }: { tests: Answer<Output<'tests'>> }) {
  const words = useWords();
  if (error) return <Trouble error={error} />;
  if (!value?.scenarios.length) return <Empty>{isBusy ? words.testing : words.noTests}</Empty>;
  const { scenarios, coverage } = value;
  const failed = scenarios.filter(({ failure }) => failure);
  const { covered = 0, total = 0 } = coverage?.statements ?? {};
  return (
    <>
      <div class="summary">
        <h2 aria-live="polite">
          {isBusy ? words.testing : words.passedOf(scenarios.length - failed.length, scenarios.length)}
        </h2>
        <label class="hint">
          {words.covered(covered, total)} <progress max={total || 1} value={covered} />
        </label>
      </div>
      <ul class="list" aria-busy={isBusy}>
        {[...failed, ...scenarios.filter(({ failure }) => !failure)].map(({ name, file, line, failure, notes }, at) => {
          const head = (
            <>
              <Mark verdict={failure?.unchecked ? 'UNCHECKED' : failure ? 'FAIL' : 'PASS'} />
              <span class="title">
                {name}
                <small>
                  {file}:{failure?.line ?? line}
                </small>
              </span>
            </>
          );
          return (
            <li key={`${file} ${name}`}>
              {failure ? (
                <Fold head={head} isOpenAtFirst={at === 0}>
                  <pre class="notice bad">{failure.message}</pre>
                  {failure.frame !== undefined && (
                    <Replay key={failure.frame} failure={failure} seed={failure.seed!} last={failure.frame} />
                  )}
                </Fold>
              ) : (
                <div class="head">{head}</div>
              )}
              {notes?.map(({ message }) => (
                <p class="notice warn">{message}</p>
              ))}
            </li>
          );
        })}
      </ul>
    </>
  );
}
