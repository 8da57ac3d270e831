// Which scripts belong together.
import type { CompiledScript } from '../../pages/compile/emit/page.ts';
import { definitionOf, signatureOf, walk, type Script } from '../../project/scripts/index.ts';

export const labelOf = ({ blocks }: Script): string | undefined => definitionOf(blocks[0]!)?.proccode;

export function callsIn({ blocks }: Script): string[] {
  const labels: string[] = [];
  walk(
    blocks,
    (block) => block.opcode.startsWith('procedures_call') && labels.push(signatureOf(block)?.proccode ?? ''),
  );
  return labels;
}

/** Of `extras`, the functions that are written within these lines, and the loops cut out of those and of `script`. */
export function partsOf(
  script: CompiledScript | undefined,
  extras: readonly CompiledScript[],
  file: string,
  spans: number[][],
): CompiledScript[] {
  const isWithin = ({ script: { blocks }, lines, isPart }: CompiledScript) => {
    const place = lines.get(blocks[0]!);
    return (
      !isPart && place?.file === file && spans.some(([first, last]) => first! <= place.line && place.line <= last!)
    );
  };
  const found = new Set([...(script ? [script] : []), ...extras.filter(isWithin)]);
  for (const it of found) {
    const labels = callsIn(it.script);
    for (const extra of extras) if (extra.isPart && labels.includes(labelOf(extra.script)!)) found.add(extra);
  }
  return extras.filter((it) => found.has(it));
}
