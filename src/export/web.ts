// A game as a web page, through TurboWarp's packager.
import { createRequire } from 'node:module';
import { writeSb3 } from '../project/sb3.ts';
import { shortHash } from '../project/scripts/match.ts';
import { withoutSource } from '../project/source-comments.ts';
import type { Fit } from './fit.ts';

/** As much of the packager as is used here. */
interface Packager {
  project: { type: 'sb3'; arrayBuffer: ArrayBuffer; analysis: { usesMusic: boolean } };
  options: {
    target: 'html' | 'zip';
    projectId: string;
    app: { windowTitle: string };
    cloudVariables: { mode: 'ws' | 'local' };
    controls: Record<'greenFlag' | 'stopAll' | 'fullscreen', { enabled: boolean }>;
  };
  package(): Promise<{ data: Uint8Array }>;
}

/** The player reads the project's settings, and the extensions inside it, from the project itself. */
export async function packageForWeb(
  { project, extensions }: Fit,
  target: 'html' | 'zip',
  title: string,
): Promise<Uint8Array> {
  const library = createRequire(import.meta.url)('@turbowarp/packager') as { Packager: new () => Packager };
  const packager = new library.Packager();
  // The packager's own loadProject would download any missing costume, and tell music from a list that may be stale.
  const arrayBuffer = new Uint8Array(writeSb3(withoutSource(project))).buffer;
  packager.project = { type: 'sb3', arrayBuffer, analysis: { usesMusic: extensions.has('music') } };
  const { options } = packager;
  options.target = target;
  options.app.windowTitle = title;
  options.cloudVariables.mode = 'local';
  // It names the browser's store of cloud variables, and goes into a script unescaped.
  options.projectId = shortHash(title);
  for (const control of ['greenFlag', 'stopAll', 'fullscreen'] as const) options.controls[control].enabled = true;
  return (await packager.package()).data;
}
