export * from './build.ts';
export type * from './nodes.ts';
export * from './walk.ts';
