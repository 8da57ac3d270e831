import type { Statement } from '../../engines/godot/play/copy.ts';
import type { CoverageReport } from '../coverage/index.ts';

/** `scripts` counts files. Branches are not measured. */
export function lineCoverage(statements: Statement[], seen: Uint8Array): CoverageReport {
  const unreached: CoverageReport['unreached'] = [];
  statements.forEach(({ file, line }, at) => {
    if (seen[at]) return;
    if (statements[at - 1]?.file === file && !seen[at - 1]) unreached.at(-1)!.to = line;
    else unreached.push({ file, from: line, to: line });
  });
  const reached = statements.filter((_, at) => seen[at]);
  const filesIn = (some: Statement[]) => new Set(some.map(({ file }) => file)).size;
  return {
    statements: { covered: reached.length, total: statements.length },
    scripts: { covered: filesIn(reached), total: filesIn(statements) },
    branches: { covered: 0, total: 0 },
    unreached,
    oneWay: [],
  };
}
