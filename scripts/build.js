// Bundles src/ into dist/. Pure JavaScript libraries go into the bundle, since start-up time is most of a short run.
import { execFileSync } from 'node:child_process';
import { copyFileSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import * as esbuild from 'esbuild';
import { buildBridge } from './bridge.js';
import { writeChineseFont } from './chinese-font.js';
import { writeNotices } from './notices.js';

const { dependencies, version } = JSON.parse(readFileSync('package.json', 'utf8'));

const bundled = [];
async function build(options) {
  const { metafile } = await esbuild.build({ ...options, metafile: true });
  bundled.push(...Object.keys(metafile.inputs));
}

rmSync('dist', { recursive: true, force: true });
const forNode = { outdir: 'dist', bundle: true, platform: 'node', target: 'node20.19', logLevel: 'warning' };

/** zod would bring its messages in fifty languages. It imports the English ones by themselves. */
const withoutLocales = {
  name: 'without-locales',
  setup: ({ onLoad }) => onLoad({ filter: /zod.v4.locales.index\.js$/ }, () => ({ contents: '' })),
};

// A small launcher runs each bundle from V8's code cache, which takes plain scripts and not modules.
await build({
  ...forNode,
  entryPoints: { 'cli.bundle': 'src/cli/start.ts', 'worker.bundle': 'src/playtest/worker.ts' },
  format: 'cjs',
  external: Object.keys(dependencies),
  plugins: [withoutLocales],
  minifyWhitespace: true,
  lineLimit: 200,
  supported: { 'dynamic-import': false },
  define: { 'import.meta.url': 'bundleUrl' },
});
// esbuild leaves other letters in regular expressions. One is enough to make a whole bundle slower to read.
for (const file of ['dist/cli.bundle.js', 'dist/worker.bundle.js']) {
  const escaped = (letter) => `\\u${letter.charCodeAt(0).toString(16).padStart(4, '0')}`;
  writeFileSync(file, readFileSync(file, 'utf8').replace(/[\u0080-\uffff]/g, escaped));
}
const imported = {
  ...forNode,
  format: 'esm',
  external: Object.keys(dependencies),
  plugins: [withoutLocales],
  banner: {
    js: `const require = process.getBuiltinModule('node:module').createRequire(import.meta.url);
const __filename = require('node:url').fileURLToPath(import.meta.url);`,
  },
};
await build({ ...imported, entryPoints: ['src/index.ts'] });
// DSH loads the plugin at every start, so what only some tools need is split off.
await build({
  ...imported,
  entryPoints: ['src/dsh/index.ts'],
  outdir: 'dist/dsh',
  splitting: true,
  minifyWhitespace: true,
  lineLimit: 200,
});
await build({
  ...forNode,
  entryPoints: ['src/stage/css-libraries.ts'],
  format: 'cjs',
  outExtension: { '.js': '.cjs' },
  minify: true,
});
copyFileSync('src/dsh/web/manifest.json', 'dist/dsh/manifest.json');
// Node's own modules load sooner by require() than by import.
const launcher = { ...forNode, format: 'cjs', define: { 'import.meta.url': 'launcherUrl' } };
await build({
  ...launcher,
  entryPoints: ['src/gandi.ts'],
  banner: { js: 'const require = process.getBuiltinModule, launcherUrl = import.meta.url;' },
});
await build({
  ...launcher,
  entryPoints: { worker: 'src/runner/launch-worker.ts', guard: 'src/engines/guard.ts' },
  outExtension: { '.js': '.cjs' },
  banner: { js: "'use strict'; const launcherUrl = require('node:url').pathToFileURL(__filename);" },
});
await build({
  entryPoints: {
    page: 'src/runner/browser/page.ts',
    search: 'src/playtest/explore/scratch/page.ts',
    agent: 'src/editor/page/inject.ts',
    'dsh/card': 'src/dsh/web/card.ts',
  },
  outdir: 'dist',
  bundle: true,
  format: 'iife',
  logLevel: 'warning',
});
await build({
  entryPoints: { app: 'src/preview/main.tsx', player: 'src/preview/player/main.ts' },
  outdir: 'dist/preview',
  bundle: true,
  minify: true,
  logLevel: 'warning',
});
await buildBridge(build, version);
await writeChineseFont('dist');
writeNotices('dist/THIRD-PARTY-NOTICES.txt', bundled);
// With dist/ as its configuration folder it finds no service, which might be of another version.
const env = { ...process.env, GANDI_CONFIG_DIR: 'dist' };
writeFileSync('dist/help.txt', execFileSync(process.execPath, ['dist/gandi.js', 'help'], { env }));
