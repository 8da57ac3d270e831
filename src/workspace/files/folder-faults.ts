// What is wrong with where a project's files lie.
import type { Diagnostic } from '../../base/diagnostic.ts';
import { fileError } from './json.ts';
import { leftovers } from './leftovers.ts';
import type { Manifest } from './manifest.ts';
import { folded, folderOfPath, MANIFEST, SPRITES, type Files } from './paths.ts';
import type { Unit } from './state.ts';

const NESTED_SPRITE = /^(sprites\/[^/]+\/(?!costumes\/).+?)\/(sprite\.json$|costumes\/)/i;

/** A sprite's folder that was moved is no sprite any more. */
function lostSprites(files: Files, units: Unit[], { sprites: listed }: Manifest): Diagnostic[] {
  const warning = (file: string, message: string): Diagnostic => ({
    severity: 'warning',
    rule: 'lost-sprite',
    file,
    message,
  });
  const nested = new Set([...files.keys()].flatMap((path) => NESTED_SPRITE.exec(path)?.[1] ?? []));
  const present = new Set(units.map(({ folder }) => folded(folder)));
  return [
    ...[...nested].map((folder) =>
      warning(folder, `This is no sprite, and its costumes and sounds are left out. Move it directly into ${SPRITES}.`),
    ),
    ...listed
      .filter((folder) => !present.has(folded(folder)))
      .map((folder) => warning(MANIFEST, `There is no ${folder}/. Bring it back, or remove it from "sprites" here.`)),
  ];
}

export function folderFaults(files: Files, units: Unit[], manifest: Manifest): Diagnostic[] {
  const findings = [...leftovers(files, units, manifest), ...lostSprites(files, units, manifest)];
  const [names, spellings] = [new Map<string, Unit>(), new Map<string, string>()];
  for (const unit of units.slice(1)) {
    const { folder, target } = unit;
    const twin = names.get(target.name);
    const file = `${folder}/sprite.json`;
    if (twin) {
      findings.push(
        fileError(
          file,
          'duplicate-name',
          `${twin.folder} has the name ${JSON.stringify(target.name)} too. Rename one of the two.`,
        ),
      );
    }
    if (/^_(mouse|stage|edge|myself|random)_$/.test(target.name)) {
      findings.push(
        fileError(file, 'bad-name', `Scratch keeps the name ${target.name} for its menus. Choose another.`),
      );
    }
    names.set(target.name, unit);
  }
  for (const path of files.keys()) {
    const folder = folderOfPath(path);
    if (!folder && path.startsWith(SPRITES)) {
      const message = `This file belongs to no sprite. Move it into a sprite's folder, such as sprites/Player/.`;
      findings.push({
        severity: /\.(js|svg|png|jpe?g)$/i.test(path) ? 'error' : 'warning',
        rule: 'stray-file',
        message,
        file: path,
      });
    }
    for (const spelt of folder ? [folder, path] : []) {
      const other = spellings.get(folded(spelt)) ?? spelt;
      spellings.set(folded(spelt), spelt);
      if (other !== spelt)
        findings.push(
          fileError(path, 'letter-case', `macOS and Windows take ${spelt} and ${other} as one. Rename one of the two.`),
        );
    }
  }
  return findings;
}
