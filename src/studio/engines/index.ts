// Importing this is cheap: an adapter loads only when one of its steps is to run.
import type { EngineId } from '../terms.ts';
import type { Engine } from './engine.ts';

export { detectProject } from './detect.ts';

export async function loadEngine(id: EngineId): Promise<Engine> {
  if (id !== 'scratch') throw new Error(`There is no adapter for ${id}.`);
  return (await import('./scratch.ts')).scratch;
}
