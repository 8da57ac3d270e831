export const FRAMES = 900;

const KEYS = ['ArrowRight', ' ', 'ArrowUp', 'ArrowLeft', 'd', 'w'];

/** A player who presses common keys in turn, and now and then clicks somewhere new. */
export function playerInput(frames) {
  return Array.from({ length: Math.floor(frames / 20) }, (_, turn) => {
    const frame = 20 * turn;
    const key = KEYS[turn % KEYS.length];
    const spot = { x: ((turn * 65) % 300) - 150, y: ((turn * 45) % 220) - 110 };
    const press = (what, from, to) => [
      { frame: frame + from, ...what, isDown: true },
      { frame: frame + to, ...what, isDown: false },
    ];
    return [...press({ key }, 2, 17), ...(turn % 2 ? press(spot, 4, 7) : [])];
  }).flat();
}
