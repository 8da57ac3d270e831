// Bundles src/ into dist/. Pure JavaScript libraries go into the bundle, since start-up time is most of a short run.
import { readFileSync, rmSync } from 'node:fs';
import { build } from 'esbuild';
import { writeChineseFont } from './chinese-font.js';

const { dependencies } = JSON.parse(readFileSync('package.json', 'utf8'));

rmSync('dist', { recursive: true, force: true });
await build({
  entryPoints: { gandi: 'src/gandi.ts', worker: 'src/runner/worker.ts' },
  outdir: 'dist',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20.19',
  external: Object.keys(dependencies),
  // Bundled CommonJS libraries call require() for Node's own modules.
  banner: {
    js: "import { createRequire as __createRequire } from 'node:module'; const require = __createRequire(import.meta.url), __filename = import.meta.url;",
  },
  logLevel: 'warning',
});
await build({
  entryPoints: { page: 'src/runner/browser/page.ts' },
  outdir: 'dist',
  bundle: true,
  format: 'iife',
  logLevel: 'warning',
});
await writeChineseFont('dist');
