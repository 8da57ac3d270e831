// An SVG costume collides by the sharpest texture that it has ever had. A run has textures of its own, so that it ends the
// same whatever was played before and however large the stage is on the screen.
import { another, type StageRenderer, type StageTarget } from './machine.ts';
import { swapSome, type Swap } from './swap.ts';

interface SvgSkin {
  /** TurboWarp's is read late, from a canvas that the next texture is drawn on. */
  _silhouette: { unlazy?(): void };
  resetMIPs(): void;
}

export class Outlines {
  readonly #skins: SvgSkin[];
  readonly #swaps: Swap[];

  constructor(private readonly renderer: StageRenderer) {
    this.#skins = renderer._allSkins.filter((skin): skin is SvgSkin => '_scaledMIPs' in Object(skin));
    this.#swaps = this.#skins.map((skin) =>
      swapSome(skin, { _scaledMIPs: [], _largestMIPScale: 0, _silhouette: another(skin._silhouette) }),
    );
  }

  swap: Swap = () => {
    for (const skin of this.#skins) skin._silhouette.unlazy?.();
    for (const swap of this.#swaps) swap();
  };

  /** As the first picture of a project that has just been loaded would leave them. Call on stage. */
  begin(targets: StageTarget[]): void {
    for (const { drawableID } of targets.filter(({ visible }) => visible)) {
      const { skin, scale } = this.renderer._allDrawables[drawableID]!;
      skin?.updateSilhouette(scale);
    }
  }

  /** Call on stage. */
  free(): void {
    for (const skin of this.#skins) skin.resetMIPs();
  }
}
