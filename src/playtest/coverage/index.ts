export type { Coverage } from '../../vm/coverage.ts';
export { measureCoverage, mergeCoverage, type CoverageReport } from './measure.ts';
export { coverageText } from './text.ts';
