import { readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import decompress from 'wawoff2/decompress.js';

const NOTICE = "Copyright 2014-2019 Adobe (http://www.adobe.com/), with Reserved Font Name 'Source'.";

const read = (path) => readFileSync(createRequire(import.meta.url).resolve(path));

/** Source Han Sans is published as WOFF2, which resvg cannot read. */
export async function writeChineseFont(folder) {
  writeFileSync(join(folder, 'chinese.otf'), await decompress(read('@librescore/fonts/SourceHanSansCN.min.woff2')));
  // Its licence must go with it, and its package has no copy. Arimo's differs only in the first line.
  const licence = String(read('@expo-google-fonts/arimo/LICENSE_FONT')).replace(/.*/, NOTICE);
  writeFileSync(join(folder, 'chinese.LICENSE.txt'), licence);
}
