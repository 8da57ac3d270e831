// Importing this is cheap: an adapter loads only when one of its steps is to run.
import type { EngineId } from '../terms.ts';
import type { Engine } from '../../engines/engine.ts';

export { detectProject } from '../../engines/detect.ts';

const ADAPTERS: Record<EngineId, () => Promise<Engine>> = {
  scratch: async () => (await import('./scratch.ts')).scratch,
  godot: async () => (await import('./godot/index.ts')).godot,
  unity: async () => (await import('./unity.ts')).unity,
  unreal: async () => (await import('./unreal/index.ts')).unreal,
};

export const loadEngine = (id: EngineId): Promise<Engine> => ADAPTERS[id]();
