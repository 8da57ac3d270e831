import { isError, type Diagnostic } from '../../base/diagnostic.ts';
import { GandiError } from '../../base/errors.ts';
import type { Lazy } from '../../base/lazy.ts';
import type { Kinds } from '../../pages/kinds.ts';
import type { Project, Target } from '../../project/model.ts';
import type { Body } from './body.ts';
import type { Code } from './code.ts';
import type { Extensions } from './extensions.ts';
import type { Manifest } from './manifest.ts';
import { folderOfPath, MANIFEST, OTHER_ASSETS, type Files } from './paths.ts';

/** A sprite or the stage, as a model and as files. */
export interface Unit {
  folder: string;
  target: Target;
  body: Body;
  code: Code;
}

/** Both forms of a project. It never refers to an earlier state, so a long session holds only the latest. */
export interface State {
  files: Files;
  /** The stage comes first. */
  units: Unit[];
  manifest: Lazy<Manifest>;
  extensions: Extensions;
  /** Not to be trusted if there are errors. */
  project: Project;
  /** Findings that belong to no unit. */
  diagnostics: Diagnostic[];
  /** Those of them that are in modules. */
  inModules: Diagnostic[];
  /** The paths of the modules that are imported. */
  imported: string[];
  /** It was read from a file or an editor. */
  hasNoFolder?: boolean;
  /** How its source was brought in line with what an editor did. */
  notes: Diagnostic[];
  /** What each variable and list may hold, as the pages were read. */
  kinds: Lazy<Kinds>;
}

/** The errors that keep a unit's files from being a model. Pages that were printed are not compiled for it. */
export const unitErrors = ({ body, code }: Unit): Diagnostic[] =>
  [...body.diagnostics, ...(code.failed ? code.compiled().diagnostics : [])].filter(isError);

export function diagnosticsOf({ folder, body, code }: Unit): Diagnostic[] {
  try {
    return [...body.diagnostics, ...code.compiled().diagnostics];
  } catch (error) {
    // Blocks past a limit cannot be printed.
    if (!(error instanceof GandiError)) throw error;
    return [{ severity: 'error', rule: 'limit', message: error.message, file: folder }];
  }
}

export const filesOfUnits = (units: readonly Unit[]): [string, Lazy<Uint8Array>][] =>
  units.flatMap(({ folder, body, code }) =>
    [...code.files, ...body.files].map(([path, file]): [string, Lazy<Uint8Array>] => [`${folder}/${path}`, file]),
  );

export const passesThrough = (path: string): boolean =>
  path !== MANIFEST && !path.startsWith(OTHER_ASSETS) && !folderOfPath(path);

/** Each target's layer. A sprite whose files give none takes the lowest that is free. */
export function layersOf(units: readonly Pick<Unit, 'target' | 'body'>[]): (number | undefined)[] {
  const taken = new Set(units.map(({ target, body }) => (body.floats ? undefined : target.layerOrder)));
  let layer = 0;
  return units.map(({ target, body }) => {
    if (!body.floats) return target.layerOrder;
    do layer++;
    while (taken.has(layer));
    return layer;
  });
}
