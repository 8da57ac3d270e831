// Short texts that rise and vanish, such as damage and points. Their places are in the camera's world.
import { camera } from 'gandi/camera';
import { drawText } from 'gandi/text';

const FRAMES = 12;
const RISE = 1.5;

export const popups = [];

function restart() {
  popups.length = 0;
}

export const popUp = (text, x, y) => {
  popups.push({ text: `${text}`, x: Number(x), y: Number(y), age: 0 });
};

export const clearPopups = () => {
  popups.length = 0;
};

/** Each call also makes them one frame older. */
export const drawPopups = ({ size = 14, color = 'white' } = {}) => {
  for (const it of popups)
    drawText(it.text, it.x - camera.x, it.y - camera.y + it.age++ * RISE, { size, color, align: 'center' });
  while (popups.length > 0 && popups[0].age >= FRAMES) popups.delete(1);
};
