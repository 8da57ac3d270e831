import { ask, usePolled } from '../api.ts';
import { Empty, Fold, Mark, Trouble } from '../parts.tsx';
import { useWords } from '../words.ts';

const POLL_MS = 1500;
const TONES: Record<string, string> = { DONE: 'good', BLOCKED: 'bad' };

const stops = ({ verdict }: { verdict: string }) => verdict === 'FAIL' || verdict === 'UNCHECKED';

export function Studio() {
  const words = useWords();
  const { value: task, error } = usePolled(() => ask('studio', {}), POLL_MS);
  if (error) return <Trouble error={error} />;
  if (!task) return <Empty>{task === null ? words.noTask : words.loading}</Empty>;
  const { contract, phase, repairRound, agents, commit, flags, next, stale } = task;
  const gates = task.gates.toSorted((a, b) => Number(stops(b)) - Number(stops(a)));
  const terms = [
    [words.doneWhen, contract.done.join('; ')],
    [words.scope, contract.scope.map((glob) => (glob === '**' ? words.anyFile : glob)).join(', ')],
    [words.team, agents.map(({ id }) => id).join(', ')],
    [words.commit, commit?.slice(0, 10)],
  ];
  return (
    <>
      <div class="summary">
        <h2>{contract.goal}</h2>
        <span class={`badge ${TONES[phase] ?? ''}`}>
          {words.phases[phase]}
          {repairRound > 0 && ` · ${words.round(repairRound)}`}
        </span>
      </div>
      <dl class="terms">
        {terms.map(
          ([term, text]) =>
            text && (
              <>
                <dt>{term}</dt>
                <dd>{text}</dd>
              </>
            ),
        )}
      </dl>
      {stale && <p class="notice warn">{words.stale}</p>}
      {next && <p class={`notice ${TONES[phase] ?? ''}`}>{next}</p>}
      {flags.map((flag) => (
        <p class="notice warn">{flag}</p>
      ))}
      <ul class="list">
        {gates.map(({ gate, verdict, reason, details, logPath, pictures }) => {
          const head = (
            <>
              <Mark verdict={verdict} />
              <span class="title">
                {words.gates[gate]}
                <small>
                  {gate} · {reason ?? words.verdicts[verdict]}
                </small>
              </span>
            </>
          );
          return (
            <li key={`${gate} ${verdict}`}>
              {details.length || pictures.length || logPath ? (
                <Fold head={head} isOpenAtFirst={stops({ verdict })}>
                  {details.length > 0 && <pre class="notice">{details.join('\n')}</pre>}
                  {pictures.map((picture) => (
                    <img class="sheet" src={picture} alt={words.gates[gate]} />
                  ))}
                  {logPath && <p class="hint">{logPath}</p>}
                </Fold>
              ) : (
                <div class="head">{head}</div>
              )}
            </li>
          );
        })}
      </ul>
    </>
  );
}
