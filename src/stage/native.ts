// The VM asks its questions synchronously, so these load by require() at first use.
import { createRequire } from 'node:module';
import { lazy } from '../base/lazy.ts';
import { packageFile } from '../base/package.ts';

const load = createRequire(import.meta.url);

export const resvg = lazy(() => load('@resvg/resvg-js') as typeof import('@resvg/resvg-js'));

export const cssLibraries = lazy(
  () => load(packageFile('dist', 'css-libraries.cjs')) as typeof import('./css-libraries.ts'),
);

export const canvas = lazy(() => {
  // It draws no text for us, and would otherwise read every font on the machine.
  process.env.DISABLE_SYSTEM_FONTS_LOAD = '1';
  return load('@napi-rs/canvas') as typeof import('@napi-rs/canvas');
});

/** Only glyphs need it, so it stays out of the bundle. */
export const opentype = lazy(() => load('opentype.js') as typeof import('opentype.js'));
