import { useEffect, useRef, useState } from 'preact/hooks';
import { Disconnected } from '../api.ts';
import { Deck, type Listener } from '../deck.ts';
import type { Failed, Game, Recording } from '../player/messages.ts';
import { RemoteDeck } from '../remote-deck.ts';
import { useWords } from '../words.ts';

interface Props {
  game?: Game;
  error?: Error;
  onRecorded(recording: Recording): void;
}

const icon = (path: string) => (
  <svg viewBox="0 0 16 16" aria-hidden="true">
    <path d={path} />
  </svg>
);

export function GameView({ game, error, onRecorded }: Props) {
  const words = useWords();
  const [box, deck] = [useRef<HTMLDivElement>(null), useRef<Deck | RemoteDeck>(null)];
  const decks = useRef<{ local: Deck; remote: RemoteDeck }>(null);
  const [state, setState] = useState<'empty' | 'playing' | 'arming' | 'recording'>('empty');
  const [failure, setFailure] = useState<Failed>();
  const isRecording = state === 'arming' || state === 'recording';
  /** Why a recording failed, which must outlast the game's coming back. */
  const [refusal, setRefusal] = useState<Failed>();

  useEffect(() => {
    const listener: Listener = {
      onShown: () => (setFailure(undefined), setState((last) => (last === 'arming' ? 'recording' : 'playing'))),
      onFailed(failed, wasRecorder) {
        (wasRecorder ? setRefusal : setFailure)(failed);
        setState((last) => (last === 'empty' ? last : 'playing'));
      },
      onRecorded: (recording) => (setState('playing'), onRecorded(recording)),
    };
    decks.current = { local: new Deck(box.current!, listener), remote: new RemoteDeck(box.current!, listener) };
  }, []);
  // A change waits until a recording is over.
  useEffect(() => {
    if (!game || isRecording) return;
    const wanted = decks.current![game.isRemote ? 'remote' : 'local'];
    if (deck.current !== wanted) deck.current?.remove();
    (deck.current = wanted).load(game, 'play', words.game);
  }, [game, isRecording]);
  useEffect(() => setRefusal(undefined), [game]);

  function record() {
    deck.current!.press('stop');
    if (isRecording) return;
    deck.current!.load(game!, 'record', words.game);
    setState('arming');
  }
  const trouble = (error instanceof Disconnected ? undefined : error?.message) ?? failure?.message;
  return (
    <section class="game" aria-label={words.game}>
      <div class="card">
        <div class="controls">
          <button class="go" disabled={state !== 'playing'} onClick={() => deck.current!.press('go')}>
            {icon('M2 1h1.6v1c4-1.8 6 2 10.4 0v8c-4.4 2-6.4-1.8-10.4 0v5H2z')}
            {words.go}
          </button>
          <button class="stop" disabled={state !== 'playing'} onClick={() => deck.current!.press('stop')}>
            {icon('M5 1h6l4 4v6l-4 4H5l-4-4V5z')}
            {words.stop}
          </button>
          <button
            class={isRecording ? 'record on' : 'record'}
            disabled={state === 'arming' || (!isRecording && (state === 'empty' || trouble !== undefined))}
            onClick={record}
          >
            {icon(isRecording ? 'M3 3h10v10H3z' : 'M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2')}
            {isRecording ? words.finish : words.record}
          </button>
        </div>
        <div class={`stage ${state}`} ref={box} />
      </div>
      {trouble === undefined ? (
        <p class="hint" role="status">
          {{ empty: words.loading, arming: words.loading, playing: words.playHint, recording: words.recording }[state]}
          {game?.isRemote && ` ${words.remote}`}
        </p>
      ) : (
        <div class="notice bad" role="alert">
          <b>{words.broken}</b>
          {state !== 'empty' && <p>{words.lastGood}</p>}
          <pre>{trouble}</pre>
        </div>
      )}
      {refusal && (
        <p class="notice warn" role="alert">
          {refusal.message}
        </p>
      )}
    </section>
  );
}
