import { inputX, keyJustPressed } from "gandi/input";
import { burst } from "gandi/particles";
import { movePlatformer } from "gandi/tilemap";

const [SPEED, JUMP, GRAVITY] = [5.5, 16.5, 1.2];
/** A jump still counts this many frames after an edge, or before landing. */
const GRACE = 4;

export const fox = { x: 0, y: 0, width: 18, height: 28, vx: 0, vy: 0, onGround: false, facing: 90, safe: 0 };
let [mayJump, wantsJump, isJumping] = [0, 0, false];

export function placeFox(x, y) {
  [fox.x, fox.y, fox.vx, fox.vy, fox.facing] = [x, y, 0, 0, 90];
  [mayJump, wantsJump] = [0, 0];
}

export function bounce(speed) {
  [fox.vy, mayJump, isJumping] = [speed, 0, false];
}

export function moveFox() {
  const way = inputX();
  fox.vx += (way * SPEED - fox.vx) * 0.4;
  if (way != 0) fox.facing = way * 90;

  mayJump = fox.onGround && fox.vy <= 0 ? GRACE : mayJump - 1;
  wantsJump = keyJustPressed("space") || keyJustPressed("up arrow") ? GRACE : wantsJump - 1;
  if (mayJump > 0 && wantsJump > 0) {
    [fox.vy, mayJump, wantsJump, isJumping] = [JUMP, 0, 0, true];
    burst(fox.x, fox.y - 14, { count: 5, color: "#fff6e8", speed: 2, gravity: 0 });
    playSound("jump");
  }
  // Letting go early makes a lower jump.
  if (isJumping && fox.vy > 6 && !keyPressed("space") && !keyPressed("up arrow")) fox.vy = 6;

  movePlatformer(fox, { gravity: GRAVITY });
  if (fox.safe > 0) fox.safe--;
}
