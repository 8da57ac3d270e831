// Give a host `traceOptions(…)` as its `trace` option, and what it returns to `traceReport`.
export { traceReport, type TraceReport } from './report.ts';
export { traceOptions } from './request.ts';
