import { useEffect, useRef, useState } from 'preact/hooks';
import { ask, Disconnected, useAnswer, usePolled, type Answer } from './api.ts';
import { Empty, Trouble } from './parts.tsx';
import type { Game, Recording } from './player/messages.ts';
import { GameView } from './views/game.tsx';
import { SaveRecording } from './views/recording.tsx';
import { Scripts } from './views/scripts.tsx';
import { Studio } from './views/studio.tsx';
import { Tests } from './views/tests.tsx';
import { Turns } from './views/turns.tsx';
import { WORDS, Words, useWords } from './words.ts';

const POLL_MS = 100;
const TABS = ['scripts', 'turns', 'tests', 'studio'] as const;
const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

/** Gives `last` itself while the project is as it was, and fetches only the files that it lacks. */
async function fetchGame(last: Game | undefined, signal: AbortSignal): Promise<Game> {
  const had = new Map([...(last?.files.values() ?? [])].map(({ hash, content }) => [hash, content]));
  const game = await ask('game', { known: last?.revision, has: [...had.keys()] }, signal);
  if (!game) return last!;
  const files = game.files.map(({ name, hash, content = had.get(hash)! }) => [name, { hash, content }] as const);
  return { ...game, files: new Map(files) };
}

function useChoice<Choice extends string>(name: string, choices: [Choice, Choice], isSecondUsual: boolean) {
  const usual = choices[isSecondUsual ? 1 : 0];
  const [choice, setChoice] = useState(choices.find((it) => it === localStorage.getItem(name)) ?? usual);
  const other = choices.find((it) => it !== choice)!;
  useEffect(() => document.documentElement.setAttribute(name, choice), [choice]);
  return [choice, () => (localStorage.setItem(name, other), setChoice(other))] as const;
}

function Project({ switchLanguage, switchTheme }: Record<'switchLanguage' | 'switchTheme', () => void>) {
  const words = useWords();
  const stamp = usePolled(() => ask('stamp', {}), POLL_MS);
  // The service does one thing at a time, so the player gets its game first and loads it while the rest is worked out.
  const fetched = useRef<Promise<unknown>>(undefined);
  const game: Answer<Game> = useAnswer(
    (signal) => (stamp.value ? (fetched.current = fetchGame(game.value, signal)) : undefined),
    [stamp.value],
  );
  const afterGame = <Name extends 'overview' | 'tests'>(name: Name, signal: AbortSignal) =>
    fetched.current?.catch(() => {}).then(() => ask(name, {}, signal));
  const overview = useAnswer((signal) => afterGame('overview', signal), [stamp.value]);
  const tests = useAnswer((signal) => afterGame('tests', signal), [stamp.value]);
  const { name, turns, findings = [] } = overview.value ?? {};
  const [tab, setTab] = useState<(typeof TABS)[number]>('scripts');
  const [recording, setRecording] = useState<Recording>();
  useEffect(() => void (document.title = name ?? 'gandi-studio'), [name]);

  const isLost = stamp.error instanceof Disconnected;
  const failed = tests.error ? 0 : (tests.value?.scenarios.filter(({ failure }) => failure).length ?? 0);
  const badges = { scripts: [findings.length, 'warn'], turns: [turns?.length, ''], tests: [failed, 'bad'], studio: [] };
  function stepTab({ key }: KeyboardEvent) {
    const next = STEPS[key] && TABS.at((TABS.indexOf(tab) + STEPS[key]) % TABS.length);
    if (!next) return;
    setTab(next);
    document.getElementById(next)!.focus();
  }
  return (
    <>
      <header>
        <h1>{name ?? 'gandi-studio'}</h1>
        <span class={`badge ${isLost ? 'bad' : 'good'}`}>● {isLost ? words.offline : words.live}</span>
        <button class="quiet" onClick={switchLanguage}>
          {words.otherLanguage}
        </button>
        <button class="quiet" onClick={switchTheme} aria-label={words.theme} title={words.theme}>
          ◐
        </button>
      </header>
      {isLost && (
        <p class="notice bad" role="alert">
          {words.disconnected}
        </p>
      )}
      <main>
        <GameView game={game.value} error={stamp.error ?? overview.error ?? game.error} onRecorded={setRecording} />
        <section class="card work">
          <div role="tablist" onKeyDown={stepTab}>
            {TABS.map((id) => (
              <button
                id={id}
                role="tab"
                aria-selected={id === tab}
                tabIndex={id === tab ? 0 : -1}
                onClick={() => setTab(id)}
              >
                {words.tabs[id]}
                {Boolean(badges[id][0]) && <span class={`badge ${badges[id][1]}`}>{badges[id][0]}</span>}
              </button>
            ))}
          </div>
          <div role="tabpanel" aria-labelledby={tab} tabIndex={0} key={tab}>
            {!overview.value ? (
              overview.error ? (
                <Trouble error={overview.error} />
              ) : (
                <Empty>{isLost ? words.offline : words.loading}</Empty>
              )
            ) : tab === 'scripts' ? (
              <Scripts
                overview={overview.value}
                game={game.value}
                coverage={tests.isBusy || tests.error ? undefined : tests.value?.coverage}
              />
            ) : tab === 'turns' ? (
              <Turns turns={overview.value.turns} />
            ) : tab === 'tests' ? (
              <Tests tests={tests} />
            ) : (
              <Studio />
            )}
          </div>
        </section>
      </main>
      {recording && (
        <SaveRecording recording={recording} onSaved={() => setTab('tests')} onClose={() => setRecording(undefined)} />
      )}
    </>
  );
}

export function App() {
  const [language, switchLanguage] = useChoice('lang', ['en', 'zh'], navigator.language.startsWith('zh'));
  const [, switchTheme] = useChoice(
    'data-theme',
    ['light', 'dark'],
    matchMedia('(prefers-color-scheme: dark)').matches,
  );
  return (
    <Words.Provider value={WORDS[language]}>
      <Project switchLanguage={switchLanguage} switchTheme={switchTheme} />
    </Words.Provider>
  );
}
