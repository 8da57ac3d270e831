export const ENGINES = ['scratch', 'godot', 'unity', 'unreal'] as const;
export type EngineId = (typeof ENGINES)[number];
export type Language = 'scratch' | 'gdscript' | 'csharp' | 'cpp' | 'blueprint';
