import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Diagnostic } from '../../base/diagnostic.ts';
import type { CoverageReport } from '../../playtest/coverage/index.ts';
import type { Row } from '../../server/preview/rows.ts';
import { ask, useAnswer, type Output } from '../api.ts';
import { drawBlocks } from '../draw-blocks.ts';
import { Empty, Trouble } from '../parts.tsx';
import type { Game } from '../player/messages.ts';
import { useWords } from '../words.ts';

interface Props {
  overview: Output<'overview'>;
  game?: Game;
  coverage?: CoverageReport;
}

/** A script of a thousand blocks takes seconds to draw, so the rest waits to be asked for. */
const FIRST_LINES = 60;

const TOKENS =
  /(\/\/.*|"(?:\\.|[^"\\])*"|\b(?:let|const|class|new|import|export|of|null|if|else|while|for|function|return|true|false)\b|\b\d+(?:\.\d+)?\b)/;
const toneOf = (token: string) => (token[0] === '/' ? 'remark' : /^["\d]/.test(token) ? 'value' : 'keyword');
const coloured = (line: string) =>
  line.split(TOKENS).map((text, at) => (at % 2 ? <span class={toneOf(text)}>{text}</span> : text));

const Finding = ({ severity, message }: Diagnostic) => (
  <p class={`notice ${severity === 'error' ? 'bad' : 'warn'}`}>{message}</p>
);

/** A script is drawn only once it is about to be seen. */
function ScriptRow({ row, findings, gaps }: { row: Row; findings: Diagnostic[]; gaps: CoverageReport['unreached'] }) {
  const words = useWords();
  const [whole, drawing] = [useRef<HTMLDivElement>(null), useRef<HTMLDivElement>(null)];
  const [isNear, setNear] = useState(false);
  const [isWhole, setWhole] = useState(false);
  const isMarked = ({ line = 0 }: Diagnostic) => line >= row.from + FIRST_LINES && line < row.from + row.lines.length;
  const lines = isWhole || findings.some(isMarked) ? row.lines : row.lines.slice(0, FIRST_LINES);
  useEffect(() => {
    const root = whole.current!.closest('[role=tabpanel]');
    const watcher = new IntersectionObserver((seen) => seen.some((it) => it.isIntersecting) && setNear(true), {
      root,
      rootMargin: '400px',
    });
    watcher.observe(whole.current!);
    return () => watcher.disconnect();
  }, []);
  const isUnreached = (line: number) => gaps.some(({ from, to }) => from <= line && line <= to);
  const findingsOn = (line: number) => findings.filter((finding) => finding.line === line);
  useEffect(() => {
    const noteOn = (line: number) => (findingsOn(line).length ? `⚠ ${words.warning}` : undefined);
    drawing.current?.replaceChildren(drawBlocks(row.scripts, row.from + lines.length - 1, { isUnreached, noteOn }));
  }, [isNear, isWhole, row, findings, gaps]);
  const kind = row.scripts.length ? 'script' : 'script bare';
  if (!isNear) return <div class={kind} ref={whole} style={{ height: `${32 * lines.length}px` }} />;
  return (
    <div class={kind} ref={whole}>
      {row.scripts.length > 0 && <div class="blocks" ref={drawing} aria-hidden="true" tabIndex={-1} />}
      <div class="code">
        {lines.map((text, at) => {
          const line = row.from + at;
          return (
            <>
              <div
                class={isUnreached(line) ? 'line unreached' : 'line'}
                data-line={line}
                title={isUnreached(line) ? words.unreached : undefined}
              >
                <code>{coloured(text)}</code>
              </div>
              {findingsOn(line).map(Finding)}
            </>
          );
        })}
      </div>
      {lines.length < row.lines.length && (
        <button onClick={() => setWhole(true)}>{words.showAll(row.lines.length)}</button>
      )}
    </div>
  );
}

function Page({ file, rows, overview, coverage }: Output<'scripts'>[number] & Props) {
  const words = useWords();
  const findings = useMemo(() => overview.findings.filter((it) => it.file === file), [overview]);
  const gaps = useMemo(() => coverage?.unreached.filter((it) => it.file === file) ?? [], [coverage]);
  return (
    <>
      <h2 class="file">
        {file}
        {gaps.length > 0 && <span class="legend">{words.unreached}</span>}
      </h2>
      {rows.map((row) => (
        <ScriptRow row={row} findings={findings} gaps={gaps} />
      ))}
    </>
  );
}

/** In an img, an SVG runs no script and loads nothing. */
function Thumbnail({ file = '', game }: { file?: string; game?: Game }) {
  const content = game?.files.get(file)?.content;
  const type = /\.svg$/i.test(file) ? 'svg+xml' : 'png';
  const src = useMemo(() => content && `data:image/${type};base64,${content}`, [content]);
  return src ? <img alt="" loading="lazy" src={src} /> : <span class="blank" />;
}

export function Scripts(props: Props) {
  const { overview, game } = props;
  const { targets, findings } = overview;
  const words = useWords();
  const [chosen, choose] = useState<string>();
  const { folder } = targets.find((it) => it.folder === chosen) ?? targets[1] ?? targets[0]!;
  const pages = useAnswer(
    (signal) => ask('scripts', { folder, language: words.language }, signal),
    [folder, overview, words],
  );
  const isIn = (place: string, { file }: Diagnostic) => file?.startsWith(`${place}/`);
  const isOnPage = ({ file, line }: Diagnostic) => line !== undefined && file?.endsWith('.js');
  const loose = findings.filter((it) =>
    isIn(folder, it) || pages.value?.some(({ file }) => file === it.file)
      ? !isOnPage(it)
      : !targets.some((other) => isIn(other.folder, it)),
  );
  const written = pages.value?.filter(({ rows }) => rows.length > 0);
  return (
    <>
      <nav class="sprites" aria-label={words.sprites}>
        {targets.map((target) => {
          const count = findings.filter((it) => isIn(target.folder, it)).length;
          return (
            <button key={target.folder} aria-pressed={target.folder === folder} onClick={() => choose(target.folder)}>
              <Thumbnail file={target.costume} game={game} />
              <bdi>{target.isStage ? words.stage : target.name}</bdi>
              {count > 0 && <span class="badge warn">{count}</span>}
            </button>
          );
        })}
      </nav>
      <Trouble error={pages.error} />
      {loose.map(Finding)}
      {written?.map((page) => (
        <Page key={page.file} {...page} {...props} />
      ))}
      {written?.length === 0 && <Empty>{words.noScripts}</Empty>}
    </>
  );
}
