import { onTestFinished } from 'vitest';
import { FastHost } from '../../../src/runner/index.ts';
import type { Engine, Step } from '../../../src/engines/engine.ts';
import { detectProject, loadEngine } from '../../../src/studio/engines/index.ts';
import { tempFolder } from '../../support/folders.ts';

type OptionsOf<Name extends 'build' | 'test' | 'run'> = Parameters<Engine[Name]>[1];

/** A game made of these files, and its engine's steps. */
export async function gameOf(files: Record<string, string | Uint8Array>, given: Partial<Step> = {}) {
  const root = tempFolder(files);
  const project = detectProject(root)!;
  const engine = await loadEngine(project.engine);
  const host = new FastHost();
  onTestFinished(() => host.close());
  const step = (): Step => ({ project, folder: tempFolder(), timeoutMs: 170_000, hostFor: () => host, ...given });
  return {
    root,
    build: (options: OptionsOf<'build'> = {}) => engine.build(step(), options),
    test: (options: OptionsOf<'test'> = {}) => engine.test(step(), options),
    run: (options: OptionsOf<'run'> = {}) => engine.run(step(), options),
  };
}
