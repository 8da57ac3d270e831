// Loaded into a measured process, to tell its peak memory when it ends.
const { writeFileSync } = process.getBuiltinModule('node:fs');

process.on('exit', () => {
  writeFileSync(process.env.BENCH_USAGE_FILE, JSON.stringify({ peakMb: process.resourceUsage().maxRSS / 1024 }));
});
