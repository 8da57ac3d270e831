import { blockByOpcode } from '../../blocks/index.ts';
import type { Target } from '../../project/model.ts';
import { scriptsOf, type Block, type Script } from '../../project/scripts/index.ts';
import type { Coverage, Sight } from '../../vm/coverage.ts';
import type { Snapshot } from '../../workspace/files/snapshot.ts';

export interface Count {
  covered: number;
  total: number;
}

export interface CoverageReport {
  /** Those with a hat or a definition, and something under it. */
  scripts: Count;
  /** The stack blocks of those scripts. */
  statements: Count;
  /** Two for each statement that tests a condition. */
  branches: Count;
  /** Lines `from` and `to` hold statements that never ran, and so does every statement between them. */
  unreached: { file: string; from: number; to: number }[];
  /** Conditions that were tested, and always came out the same. */
  oneWay: { file: string; line: number; always: boolean }[];
}

const DECISIONS = new Set(['if', 'if_else', 'repeat_until', 'while', 'wait_until'].map((name) => `control_${name}`));

export const isDefinition = ({ blocks }: Script): boolean => blocks[0]!.opcode === 'procedures_definition';
export const canStart = (script: Script): boolean =>
  isDefinition(script) || blockByOpcode(script.blocks[0]!.opcode)?.shape === 'hat';

function statementsIn(stack: Block[]): Block[] {
  return stack.flatMap((block) => {
    const { SUBSTACK, SUBSTACK2 } = block.inputs;
    return [block, ...statementsIn(SUBSTACK?.blocks ?? []), ...statementsIn(SUBSTACK2?.blocks ?? [])];
  });
}

/** Everything that any of these runs of one project reached. */
export const mergeCoverage = (runs: Coverage[]): Coverage => [
  ...new Map(runs.flat().map((entry) => [entry.join(' '), entry])).values(),
];

function sightings(targets: Target[], coverage: Coverage) {
  const seen = new Set(
    // A global custom block plays as a copy in the sprite that calls it.
    coverage.map(([at, id, sight]) => `${Object.hasOwn(targets[at]!.blocks, id) ? at : 'copy'} ${id} ${sight}`),
  );
  return (at: number, script: Script, { id }: Block, sight: Sight) =>
    seen.has(`${at} ${id} ${sight}`) || (isDefinition(script) && seen.has(`copy ${id} ${sight}`));
}

function tally(count: Count, ...outcomes: boolean[]): void {
  count.total += outcomes.length;
  count.covered += outcomes.filter(Boolean).length;
}

export function measureCoverage(snapshot: Snapshot, coverage: Coverage): CoverageReport {
  const { targets } = snapshot.project.json;
  const saw = sightings(targets, coverage);
  const none = () => ({ covered: 0, total: 0 });
  const report: CoverageReport = { scripts: none(), statements: none(), branches: none(), unreached: [], oneWay: [] };
  targets.forEach((target, at) => {
    const place = ({ id }: Block) => snapshot.locate(target, id!) ?? { file: target.name, line: 1 };
    let gap: CoverageReport['unreached'][number] | undefined;
    for (const script of scriptsOf(target).filter(canStart)) {
      const statements = statementsIn(script.blocks.slice(1));
      if (statements[0]) tally(report.scripts, saw(at, script, statements[0], 'ran'));
      for (const block of statements) {
        const was = (sight: Sight) => saw(at, script, block, sight);
        tally(report.statements, was('ran'));
        if (DECISIONS.has(block.opcode)) {
          tally(report.branches, was('true'), was('false'));
          if (was('true') !== was('false')) report.oneWay.push({ ...place(block), always: was('true') });
        }
        if (was('ran')) {
          gap = undefined;
          continue;
        }
        const { file, line } = place(block);
        if (gap?.file === file && line >= gap.to) gap.to = line;
        else report.unreached.push((gap = { file, from: line, to: line }));
      }
    }
  });
  return report;
}
