// Asking a renderer what touches what can sharpen a costume's silhouette or tighten a sprite's box, and the game's own
// collisions depend on both. So a condition's question is asked aside, and whatever it changed is put back.

interface WebGlSkin {
  _scaledMIPs?: unknown[];
  _largestMIPScale?: number;
  _silhouette: { unlazy?(): void };
}

interface WebGlDrawable {
  skin?: WebGlSkin;
  _convexHullPoints: unknown;
  _convexHullDirty: boolean;
  _transformedHullPoints: unknown;
}

interface WebGlRenderer {
  gl: { deleteTexture(texture: unknown): void };
  _allDrawables: (WebGlDrawable | undefined)[];
}

/** Our own stage, or TurboWarp's. */
export type Renderer = { isTouchingDrawables(id: number, others: number[]): boolean } & (
  { aside<T>(question: () => T): T } | WebGlRenderer
);

function keepHull(drawable: WebGlDrawable): () => void {
  const { _convexHullPoints, _convexHullDirty, _transformedHullPoints } = drawable;
  return () =>
    Object.assign(drawable, {
      _convexHullPoints,
      _convexHullDirty,
      _transformedHullPoints,
      _transformedHullDirty: true,
    });
}

function keepSilhouette(skin: WebGlSkin, { gl }: WebGlRenderer): () => void {
  const { _largestMIPScale, _silhouette } = skin;
  // Until then it only points at a canvas that the next texture is drawn on.
  _silhouette.unlazy?.();
  const [silhouette, _scaledMIPs] = [{ ..._silhouette }, skin._scaledMIPs!.slice()];
  return () => {
    if (skin._largestMIPScale === _largestMIPScale) return;
    skin._scaledMIPs!.forEach((texture, level) => texture !== _scaledMIPs[level] && gl.deleteTexture(texture));
    Object.assign(skin, { _largestMIPScale, _scaledMIPs });
    Object.assign(_silhouette, silhouette);
  };
}

export function untouched<T>(renderer: Renderer, question: () => T): T {
  if ('aside' in renderer) return renderer.aside(question);
  const drawables = renderer._allDrawables.filter((drawable) => drawable !== undefined);
  const vectors = new Set(drawables.flatMap(({ skin }) => (skin?._scaledMIPs ? skin : [])));
  const restorers = [...drawables.map(keepHull), ...[...vectors].map((skin) => keepSilhouette(skin, renderer))];
  const answer = question();
  for (const restore of restorers) restore();
  return answer;
}
