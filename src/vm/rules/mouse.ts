// Scratch has no place for the mouse until it has moved, or on a touch screen until the first tap.
import type { LoadedTarget, TurboWarpRuntime } from '../turbowarp.ts';

/** Nothing turns to such a mouse. A sprite that goes to it is nowhere, and so misses the first press. */
export function awaitMouse({ _primitives, ioDevices: { mouse } }: TurboWarpRuntime): void {
  const { motion_pointtowards: pointTowards, motion_goto: goTo } = _primitives;
  const isNowhere = (place: unknown) => place === '_mouse_' && !mouse._clientX && !mouse._clientY;
  const followers = new Set<LoadedTarget>();
  _primitives.motion_pointtowards = (inputs, utility) =>
    isNowhere((inputs as { TOWARDS: unknown }).TOWARDS) ? undefined : pointTowards!(inputs, utility);
  _primitives.motion_goto = (inputs, utility) => {
    if (isNowhere((inputs as { TO: unknown }).TO)) followers.add((utility as { target: LoadedTarget }).target);
    return goTo!(inputs, utility);
  };
  const { postData } = mouse;
  mouse.postData = (data) => {
    const lost = [...followers].filter(({ x, y, visible }) => visible && x === 0 && y === 0);
    followers.clear();
    for (const { renderer, drawableID } of lost) renderer.updateDrawableVisible(drawableID, false);
    postData.call(mouse, data);
    for (const { renderer, drawableID } of lost) renderer.updateDrawableVisible(drawableID, true);
  };
}
