import type { StageView } from '../../stage/view.ts';
import { drawUnnoticed, unnoticed, type InPlayer } from './scaffolding.ts';

/** What the fast runner's stage tells a search, from the real renderer. */
export function viewOf(player: InPlayer): StageView {
  const { renderer } = player;
  return {
    costumeBox: (id) => renderer._allDrawables[id]!.getAABB(),
    getNativeSize: () => renderer.getNativeSize(),
    drawableTouching: (id, x, y) => renderer.drawableTouching(id, x, y),
    aside: (question) => unnoticed(renderer, question),
    picture() {
      drawUnnoticed(player);
      const [width, height] = renderer.getNativeSize();
      const context = new OffscreenCanvas(width, height).getContext('2d')!;
      context.drawImage(renderer.canvas, 0, 0, width, height);
      return { width, height, data: new Uint8Array(context.getImageData(0, 0, width, height).data.buffer) };
    },
  };
}
