// Buttons and menus that are drawn and asked in one call, in each frame.
import { clicked, keyJustPressed, mouseJustPressed, mouseOver } from 'gandi/input';
import { drawText } from 'gandi/text';

/** From 0. */
let selected = 0;
/** The first label and the length of the menu that `selected` is for. */
let shown = '';
let mouseWas = '';
let mouseMoved = false;

/** When a menu, and a button, was last drawn. */
let [menuAt, buttonAt] = [0, 0];

const seconds = () => daysSince2000() * 86400;
/** After a longer gap than any frame, it has newly appeared. A key or a button that is down by then was meant for the game. */
const hasAppeared = (drawnAt) => seconds() - drawnAt > 0.25;

function restart() {
  shown = '';
  menuAt = buttonAt = seconds();
}

function line(x, y, length, thickness, color) {
  setPenColor(color);
  setPenSize(thickness);
  goToXY(x - length / 2, y);
  penDown();
  changeX(length);
  penUp();
}

/** `share` is from 0 to 1. */
function paintBar(x, y, share, width, height, color) {
  const filled = (width - height) * Math.min(share, 1);
  line(x, y, width - height, height + 4, '#1a1428');
  if (share > 0) line(x - (width - height - filled) / 2, y, filled, height, color);
}

export const drawBar = (x, y, share, { width = 100, height = 8, color = '#4cd964' } = {}) =>
  paintBar(x, y, share, width, height, color);

function paintButton(label, x, y, width, height, color, isLit) {
  line(x, y, width - height, height + (isLit ? 8 : 4), isLit ? '#ffc933' : '#1a1428');
  line(x, y, width - height, height, color);
  drawText(label, x, y, { size: height * 0.55, align: 'center' });
}

function beginButton() {
  if (hasAppeared(buttonAt)) mouseJustPressed();
  buttonAt = seconds();
}

export const button = (label, x, y, { width = 160, height = 32, color = '#4c6ef5' } = {}) => {
  beginButton();
  paintButton(`${label}`, x, y, width, height, color, mouseOver(x, y, width, height));
  return clicked(x, y, width, height);
};

const mouseNow = () => `${mouseX()} ${mouseY()}`;

function beginMenu(first, count) {
  if (count == 0) fail('menu was given no labels.');
  if (hasAppeared(menuAt)) {
    shown = '';
    for (const key of ['enter', 'space', 'up arrow', 'down arrow']) keyJustPressed(key);
    mouseJustPressed();
  }
  menuAt = seconds();
  if (shown != `${count} ${first}`) [selected, mouseWas] = [0, mouseNow()];
  shown = `${count} ${first}`;
  selected = (selected + keyJustPressed('down arrow') - keyJustPressed('up arrow')) % count;
  // A mouse that lies still must not undo what the keys have chosen.
  mouseMoved = mouseWas != mouseNow();
  mouseWas = mouseNow();
}

/** Gives the label that is chosen in this frame, or "". */
export const menu = (labels, x, y, { width = 160, height = 32, color = '#4c6ef5' } = {}) => {
  beginMenu(`${labels[0]}`, labels.length);
  let isChosen = keyJustPressed('enter') + keyJustPressed('space') > 0;
  for (let at = 0; at < labels.length; at++) {
    const rowY = y - at * (height + 10);
    const isClicked = clicked(x, rowY, width, height);
    if (isClicked || (mouseMoved && mouseOver(x, rowY, width, height))) selected = at;
    if (isClicked) isChosen = true;
    paintButton(`${labels[at]}`, x, rowY, width, height, color, at == selected);
  }
  return isChosen ? `${labels[selected]}` : '';
};
