// Files that travel inside a sprite or the stage, as collapsed workspace comments.
import { groupBy } from '../base/group.ts';
import type { CommentJson, Project, Target } from './model.ts';
import { shortHash } from './scripts/match.ts';
import { scriptsOf, shareScripts } from './scripts/read.ts';

/** Scratch cuts a comment at 8,000 characters. */
const LONGEST_PART = 7500;
const FOOTER = '(gandi-studio keeps the source of the blocks here. Change the blocks, and not this text.)';
const HEADER = /^source: ([^\n]+) \((\d+) of (\d+)(, quoted)?\)\n/;

/** What an editor's XML, or its reader of files, would drop or refuse. */
const UNSAFE = /[^\P{Cc}\n\t]|[\p{Cs}\u2028\u2029\ufffe\uffff]/gu;

/** Left of the scripts and of the palette. A collapsed comment keeps its width. */
const BOX = { blockId: null, x: -900, width: 480, height: 360, minimized: true };
const ROW = 48;

export const isSourceComment = ({ blockId, text }: CommentJson): boolean =>
  !blockId && typeof text === 'string' && HEADER.test(text) && text.trimEnd().endsWith(FOOTER);

export const hasSource = ({ comments }: Target): boolean => Object.values(comments).some(isSourceComment);

/** Each ends a line where it can, and none ends between the two halves of a character. */
function partsOf(text: string): string[] {
  const parts: string[] = [];
  let from = 0;
  while (text.length - from > LONGEST_PART) {
    const most = from + LONGEST_PART;
    const lineEnd = text.lastIndexOf('\n', most - 1) + 1;
    const to = lineEnd > from ? lineEnd : text.codePointAt(most - 1)! > 0xffff ? most - 1 : most;
    parts.push(text.slice(from, (from = to)));
  }
  return [...parts, text.slice(from)];
}

const escaped = (letter: string) => `\\u${letter.charCodeAt(0).toString(16).padStart(4, '0')}`;

function commentTexts(path: string, text: string): string[] {
  const isQuoted = text.search(UNSAFE) >= 0;
  const parts = partsOf(isQuoted ? JSON.stringify(text).replace(UNSAFE, escaped) : text);
  const name = path.replace(UNSAFE, encodeURIComponent).replaceAll('\n', '%0A');
  return parts.map(
    (part, at) => `source: ${name} (${at + 1} of ${parts.length}${isQuoted ? ', quoted' : ''})\n${part}\n${FOOTER}`,
  );
}

function unquoted(text: string): string {
  try {
    return String(JSON.parse(text));
  } catch {
    return text;
  }
}

/** By path. A file of which a part was deleted is what is left of it. */
export function sourceIn({ comments }: Target): Map<string, string> {
  const parts = Object.values(comments)
    .filter(isSourceComment)
    .map(({ text }) => {
      const [header, path, number, , quoted] = HEADER.exec(text)!;
      const part = text.slice(header.length, text.lastIndexOf(FOOTER)).replace(/\n$/, '');
      return { path: path!, number: Number(number), quoted, part };
    });
  return new Map(
    [...groupBy(parts, ({ path }) => path)].map(([path, own]) => {
      const byNumber = new Map(own.sort((a, b) => a.number - b.number).map(({ number, part }) => [number, part]));
      const text = [...byNumber.values()].join('');
      return [path, own[0]!.quoted ? unquoted(text) : text];
    }),
  );
}

/** The target with exactly these files. A comment stays where a person has put it. */
export function withSource(target: Target, files: ReadonlyMap<string, string>): Target {
  const all = Object.entries(target.comments);
  const olds = all.filter(([, it]) => isSourceComment(it));
  const texts = [...files].flatMap(([path, text]) => commentTexts(path, text));
  const said = new Set(olds.map(([, { text }]) => text));
  if (olds.length === texts.length && texts.every((text) => said.has(text))) return target;
  const keyOf = (text: string) => HEADER.exec(text)!.slice(1, 3).join(' ');
  const places = new Map(olds.map((entry) => [keyOf(entry[1].text), entry]));
  const entries = texts.map((text, at) => {
    const fresh = [`source-${shortHash(`${target.name} ${keyOf(text)}`)}`, { ...BOX, y: ROW * (at + 1) }] as const;
    const [id, box] = places.get(keyOf(text)) ?? fresh;
    return [id, { ...box, text }] as const;
  });
  const scripts = new Map(scriptsOf(target).map((script) => [script.id, script]));
  const written = {
    ...target,
    comments: Object.fromEntries([...all.filter(([, it]) => !isSourceComment(it)), ...entries]),
  };
  shareScripts(written, scripts);
  return written;
}

export const withoutSource = (project: Project): Project => ({
  ...project,
  json: { ...project.json, targets: project.json.targets.map((it) => withSource(it, new Map())) },
});
