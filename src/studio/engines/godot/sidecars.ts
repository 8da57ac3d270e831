// Godot 4 keeps the uid of a script or an asset in a file beside it. Without that file, each computer makes its own.
import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { SIDECAR_FOLDER, type Engine } from '../../../engines/engine.ts';
import { Session } from '../../../engines/godot/session.ts';
import { count, stepOf } from '../../../engines/job.ts';

const CODE = /\.(gd|cs|gdshader|gdshaderinc|gdextension)$/;
const IMPORTED = /\.(png|jpe?g|svg|webp|bmp|tga|exr|hdr|wav|ogg|mp3|[ot]tf|woff2?|fnt|glb|gltf|obj|fbx|dae|csv)$/i;

export const sidecars: Engine['sidecars'] = {
  of(file, { version = '4' }) {
    if (version === '3') return [];
    if (CODE.test(file)) return /^4\.[0-3]$/.test(version) ? [] : [`${file}.uid`];
    return IMPORTED.test(file) ? [`${file}.import`] : [];
  },
  make: stepOf('import', (job, { files }) =>
    Session.open(job, async (session) => {
      const made = files.filter((file) => existsSync(session.path(file)));
      for (const file of made) cpSync(session.path(file), join(job.file(SIDECAR_FOLDER), file));
      return { summary: `Godot wrote ${count(made.length, 'file')}.` };
    }),
  ),
};
