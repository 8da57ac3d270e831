// The library ships no types.
declare module '@turbowarp/scratch-svg-renderer/src/transform-applier.js' {
  export default function applyTransforms(root: object, window: undefined, pathBox: object): void;
}
