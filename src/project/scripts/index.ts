export { scriptsOf } from './read.ts';
export * from './references.ts';
export { replaceScripts } from './replace.ts';
export * from './tree.ts';
export { writeScripts } from './write.ts';
