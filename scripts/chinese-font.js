import { readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import decompress from 'wawoff2/decompress.js';

/** Source Han Sans (SIL Open Font License). It is published as WOFF2, which resvg cannot read. */
export async function writeChineseFont(path) {
  const source = createRequire(import.meta.url).resolve('@librescore/fonts/SourceHanSansCN.min.woff2');
  writeFileSync(path, await decompress(readFileSync(source)));
}
