// Presses that count once, however long they are held.

/** Those whose press has been reported, and that have not been seen up since. */
const taken = [];

function restart() {
  taken.length = 0;
}

function takes(name, isDown) {
  if (isDown == taken.includes(name)) return false;
  if (isDown) taken.push(name);
  else taken.delete(taken.itemNumber(name));
  return isDown;
}

const isArrow = (key) => key == 'left arrow' || key == 'right arrow' || key == 'up arrow' || key == 'down arrow';

export const keyJustPressed = (key) => {
  // Scratch would take "left" for the key L.
  if (lengthOf(key) != 1 && key != 'space' && key != 'enter' && key != 'any' && !isArrow(key))
    fail(`There is no key "${key}". Use one letter or digit, "space", "enter", "any", or one such as "left arrow".`);
  return takes(`${key}`, keyPressed(key));
};

export const mouseJustPressed = () => takes('mouse', mouseDown());

export function mouseOver(x, y, width, height) {
  return abs(mouseX() - x) * 2 <= width && abs(mouseY() - y) * 2 <= height;
}

/** It leaves a press elsewhere for others to take. */
export function clicked(x, y, width, height) {
  return (!mouseDown() || mouseOver(x, y, width, height)) && mouseJustPressed();
}

export const inputX = () =>
  (keyPressed('right arrow') || keyPressed('d')) - (keyPressed('left arrow') || keyPressed('a'));
export const inputY = () => (keyPressed('up arrow') || keyPressed('w')) - (keyPressed('down arrow') || keyPressed('s'));

/** As fast on a slant as along an axis. */
export const walk = (point, speed) => {
  const [x, y] = [inputX(), inputY()];
  const steps = x != 0 && y != 0 ? speed / Math.sqrt(2) : speed;
  point.x += x * steps;
  point.y += y * steps;
};
