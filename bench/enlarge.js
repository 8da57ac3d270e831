import { Buffer } from 'node:buffer';
import { createHash } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { unzipSync, zipSync } from 'fflate';
import { command } from './doors.js';

/** An .sb3 that holds each of a project's sprites so many times, each time with pictures and sounds of its own. */
export function enlarged(project, times) {
  const path = `${project.replace(/\.sb3$/, '')}-x${times}.sb3`;
  command('save', path, '--from', project);
  const files = unzipSync(readFileSync(path));
  const json = JSON.parse(Buffer.from(files['project.json']));
  const sprites = json.targets.filter(({ isStage }) => !isStage);
  for (let copy = 2; copy <= times; copy++) {
    const ownAsset = (asset) => {
      // Pictures and sounds alike may end in anything.
      const bytes = Buffer.concat([files[`${asset.assetId}.${asset.dataFormat}`], Buffer.from(`<!--${copy}-->`)]);
      const assetId = createHash('md5').update(bytes).digest('hex');
      const md5ext = `${assetId}.${asset.dataFormat}`;
      files[md5ext] = bytes;
      return { ...asset, assetId, md5ext };
    };
    for (const sprite of sprites) {
      json.targets.push({
        ...sprite,
        name: `${sprite.name} (${copy})`,
        layerOrder: json.targets.length,
        costumes: sprite.costumes.map(ownAsset),
        sounds: sprite.sounds.map(ownAsset),
      });
    }
  }
  writeFileSync(path, zipSync({ ...files, 'project.json': Buffer.from(JSON.stringify(json)) }));
  return path;
}
