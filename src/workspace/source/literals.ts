// Where blocks differ from their source only in what is typed or chosen, that is changed in the source.
import { argumentsOf, literalText, numberText } from '../../pages/compile/literals.ts';
import { isBareNumber, quote } from '../../pages/syntax.ts';
import { dataKindOf, literalOf, type Block } from '../../project/scripts/index.ts';
import { blocksInOrder } from '../../project/scripts/key.ts';
import type { Line } from '../files/lines.ts';
import type { Difference } from './differences.ts';
import { isSame } from './record.ts';
import { nodesIn, replacing, sourcesIn, type TextEdit, type Texts } from './text.ts';

interface Retyped {
  old: string;
  text: string;
  place: Line;
  /** Among the equal values of its line. */
  turn: number;
  count: () => number;
}

const valuesOf = (block: Block) =>
  Object.entries(block.fields).flatMap(([name, { value }]) => (dataKindOf(name) ? [] : value));

function retypedIn({ script, old }: Difference['news'][0]): Retyped[] | undefined {
  if (!old) return undefined;
  const [olds, news] = [blocksInOrder(old.script), blocksInOrder(script)];
  const isAlike = (a: Block, b: Block) => a.opcode === b.opcode || (literalOf(a) ?? literalOf(b)) !== undefined;
  if (olds.length !== news.length || !olds.every((it, at) => isAlike(it, news[at]!))) return undefined;
  const counts = new Map<string, number>();
  let place: Line | undefined;
  return olds.flatMap((block, at) => {
    place = old.lines.get(block) ?? place;
    return valuesOf(block).flatMap((value, index) => {
      const [text, key] = [valuesOf(news[at]!)[index] ?? value, JSON.stringify([place, value])];
      const turn = counts.get(key) ?? 0;
      counts.set(key, turn + 1);
      return place && text !== value ? { old: value, text, place, turn, count: () => counts.get(key)! } : [];
    });
  });
}

/** The literal on that line, or else the only such text in the project. These are guesses, which a build must confirm. */
function editFor(texts: Texts, { old, text, place, turn, count }: Retyped): TextEdit | undefined {
  const all = sourcesIn(texts).flatMap((source) =>
    nodesIn(source).flatMap((node) => (literalText(node) === old ? { source, node } : [])),
  );
  const near = all.filter(({ source, node }) => source.file === place.file && source.lineOf(node.start) === place.line);
  const far = all.length === 1 && !isBareNumber(old) ? all[0] : undefined;
  const { source, node } = (near.length === count() ? near[turn] : near.length === 1 ? near[0] : far) ?? {};
  if (!source || !node) return undefined;
  const missing = nodesIn(source).find((it) => argumentsOf(it, 'missing')?.[0] === node);
  return replacing(source, missing ?? node, (missing ?? numberText(node)) && isBareNumber(text) ? text : quote(text));
}

export function literalEdits(texts: Texts, { news, olds }: Difference): TextEdit[] {
  const changed = news.filter(({ script, old }) => !old || !isSame(old.script, script)).map(retypedIn);
  const edits = changed.flatMap((own) => own?.map((it) => editFor(texts, it)) ?? [undefined]);
  return news.length === olds.length && edits.every(Boolean) ? (edits as TextEdit[]) : [];
}
