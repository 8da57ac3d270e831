import { useEffect, useState } from 'preact/hooks';
import { ask, Disconnected, useAnswer, usePolled } from './api.ts';
import { Empty, Trouble } from './parts.tsx';
import type { Game, Recording } from './player/messages.ts';
import { GameView } from './views/game.tsx';
import { SaveRecording } from './views/recording.tsx';
import { Scripts } from './views/scripts.tsx';
import { Studio } from './views/studio.tsx';
import { Tests } from './views/tests.tsx';
import { Turns } from './views/turns.tsx';
import { WORDS, Words, useWords } from './words.ts';

const POLL_MS = 400;
const TABS = ['scripts', 'turns', 'tests', 'studio'] as const;
const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

/** The files of the last game, by hash. */
let contents = new Map<string, string>();

async function fetchGame(signal: AbortSignal): Promise<Game> {
  const had = contents;
  const { json, files } = await ask('game', { has: [...had.keys()] }, signal);
  contents = new Map(files.map(({ hash, content }) => [hash, content ?? had.get(hash)!]));
  return { json, files: new Map(files.map(({ name, hash }) => [name, contents.get(hash)!])) };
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
  const overview = useAnswer((signal) => (stamp.value ? ask('overview', {}, signal) : undefined), [stamp.value]);
  const { name, revision, turns, findings = [] } = overview.value ?? {};
  const game = useAnswer((signal) => (revision ? fetchGame(signal) : undefined), [revision]);
  const tests = useAnswer((signal) => (stamp.value ? ask('tests', {}, signal) : undefined), [stamp.value]);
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
