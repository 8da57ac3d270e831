// Reading costumes and sounds is most of a load, and most edits change none of them.
import type { LivePlayer } from './player.ts';

/** What one load has made, for the next to take over. Each thing has one owner at a time. */
class Handover<Thing> {
  #spare = new Map<string, Thing[]>();
  #inUse = new Map<string, Thing[]>();

  take(key: string, make: () => Thing): Thing {
    const thing = this.#spare.get(key)?.pop() ?? make();
    this.#inUse.set(key, [...(this.#inUse.get(key) ?? []), thing]);
    return thing;
  }

  /** Call after a load. Gives what that has not taken over. */
  settle(): Thing[] {
    const left = [...this.#spare.values()].flat();
    [this.#spare, this.#inUse] = [this.#inUse, new Map<string, Thing[]>()];
    return left;
  }
}

/** Has the player keep SVG costumes and sounds from one load to the next. Call what it gives after each load. */
export function keepMedia({ renderer, vm }: LivePlayer, hashOf: (file: string) => string | undefined): () => void {
  const [skins, sounds] = [new Handover<number>(), new Handover<Promise<unknown>>()];
  const [createSvg, createBitmap] = [renderer.createSVGSkin.bind(renderer), renderer.createBitmapSkin.bind(renderer)];
  renderer.createSVGSkin = (svg, centre) => skins.take(`${centre} ${svg}`, () => createSvg(svg, centre));
  // The VM never frees a skin. A key that nobody asks for again has this one freed after the next load.
  let bitmaps = 0;
  renderer.createBitmapSkin = (...given) => skins.take(String(bitmaps++), () => createBitmap(...given));
  const { audioEngine } = vm.runtime;
  if (audioEngine) {
    const decode = audioEngine._decodeSound.bind(audioEngine);
    audioEngine._decodeSound = (sound) => sounds.take(hashOf(sound.md5) ?? sound.md5, () => decode(sound));
  }
  return () => {
    for (const skin of skins.settle()) renderer.destroySkin(skin);
    void sounds.settle();
  };
}
