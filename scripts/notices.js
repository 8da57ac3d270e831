import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** Writes the licence of every library that was bundled, given the paths of the bundled files. */
export function writeNotices(file, inputs) {
  const folders = new Set(inputs.flatMap((input) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(input)?.[0] ?? []));
  const notices = [...folders].map((folder) => {
    const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
    const texts = readdirSync(folder).filter((entry) => /^(licen[cs]e|notice)/i.test(entry));
    return [
      `${name} ${version} (${license})`,
      ...texts.map((entry) => readFileSync(join(folder, entry), 'utf8').trim()),
    ].join('\n\n');
  });
  const preface = `These libraries are bundled into this folder. The Chinese font's licence is beside the font.
The package's dependencies, such as TurboWarp's packager (MPL-2.0), are installed unchanged with their own licences.
The blocks' Chinese texts are from scratch-blocks (Apache-2.0) and scratchblocks (MIT).`;
  writeFileSync(file, `${[preface, ...notices.sort()].join(`\n\n${'-'.repeat(80)}\n\n`)}\n`);
}
