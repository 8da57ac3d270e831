// Text on the stage, stamped from the costumes that `gandi costume --glyphs` adds to the sprite that draws.
//
// Only a costume's name is compared with letter case, so "glyph A white" is how a letter is found. Two costumes come
// before the letters. "glyph box" stands in for a missing one, and is so wide that the stage's edge does not hold it
// back. The next is so small that it may grow to any size, and its name has two digits for the width of each letter.

/** The height of the font in a glyph's own units. */
const EM = 64;
const LINE_HEIGHT = 1.25;
/** Where the digits start in "glyph widths 17…". The space is first. */
const WIDTHS_START = 14;
/** In per cent. Scratch lets the box shrink below this, and the small costume grow above it. */
const MIDDLE_SIZE = 106;
const LARGEST_SIZE = 50000;

let widths = '';
let firstGlyph = 0;
let lineWidth = 0;

/** Unchecked, since a page may be written before its glyphs are added. */
const wearBox = () => switchCostume(exactly('glyph box'));

/** Relative, since size() is rounded and the fraction would be lost. */
function resize(percent) {
  wearBox();
  if (percent > MIDDLE_SIZE) nextCostume();
  changeSize(percent - size());
}

function chooseColor(color) {
  wearBox();
  nextCostume();
  widths = costume('name');
  switchCostume(`glyph ! ${color}`);
  firstGlyph = costume('number');
}

/** 0 outside the table. */
const widthAt = (place) => Number(join(letterOf(place, widths), letterOf(place + 1, widths)));

/** Changes from the box to a letter's costume, and gives its width. */
const wear = (letter, color) => {
  if (letter == ' ') return widthAt(WIDTHS_START);
  switchCostume(`glyph ${letter} ${color}`);
  const place = WIDTHS_START + 2 * (costume('number') - firstGlyph + 1);
  return widthAt(place) + EM * (place <= WIDTHS_START || place > lengthOf(widths));
};

/** Chinese may break between any two characters, but no line starts with its punctuation. */
const mayBreak = (earlier, letter) =>
  earlier != ' ' &&
  (letter == ' ' || ((letter > '\u2e7f' || earlier > '\u2e7f') && !contains('，。、！？：；）》」』,.!?', letter)));

/** The place of the last letter of the line that starts at `first`. Its width goes in lineWidth. */
function lineEnd(text, first, color, room) {
  let [width, last, earlier] = [0, 0, ''];
  for (let place = first; place <= lengthOf(text); place++) {
    const letter = letterOf(place, text);
    if (letter == '\n') {
      lineWidth = width;
      return place - 1;
    }
    if (place > first && mayBreak(earlier, letter)) [last, lineWidth] = [place - 1, width];
    wearBox();
    const next = wear(letter, color);
    if (width + next > room && place > first && letter != ' ') {
      if (last > 0) return last;
      lineWidth = width;
      return place - 1;
    }
    width += next;
    earlier = letter;
  }
  lineWidth = width;
  return lengthOf(text);
}

/** A break takes the place of a newline, or of the spaces where a line was wrapped. */
function lineStart(text, last) {
  if (letterOf(last + 1, text) == '\n') return last + 2;
  for (let place = last + 1; ; place++) if (letterOf(place, text) != ' ') return place;
}

function stampLines(text, x, y, height, share, color, room) {
  const scale = height / EM;
  for (let [first, lineY] = [1, y]; first <= lengthOf(text); lineY -= height * LINE_HEIGHT) {
    let [last, left] = [lengthOf(text), x];
    if (share > 0 || room < Infinity || contains(text, '\n')) {
      last = lineEnd(text, first, color, room / scale);
      left -= lineWidth * scale * share;
    }
    for (let place = first; place <= last; place++) {
      const letter = letterOf(place, text);
      wearBox();
      goToXY(left, lineY);
      left += wear(letter, color) * scale;
      if (letter != ' ') stamp();
    }
    if (last == lengthOf(text)) return;
    first = lineStart(text, last);
  }
}

function stampText(text, x, y, height, align, color, room) {
  if (align != 'left' && align != 'center' && align != 'right')
    fail(`drawText has no align "${align}". Choose "left", "center" or "right".`);
  if (height < 1) return;
  const [ownX, ownY, ownSize, ownDirection, ownCostume] = [
    xPosition(),
    yPosition(),
    size(),
    direction(),
    costume('number'),
  ];
  penUp();
  pointInDirection(90);
  resize(Math.round((height * 100) / EM));
  chooseColor(color);
  stampLines(text, x, y, height, (align == 'center') / 2 + (align == 'right'), color, room);
  wearBox();
  goToXY(ownX, ownY);
  if (xPosition() != ownX || yPosition() != ownY) {
    resize(LARGEST_SIZE);
    wearBox();
    goToXY(ownX, ownY);
  }
  resize(ownSize);
  pointInDirection(ownDirection);
  switchCostume(ownCostume);
}

function measureText(text, height) {
  const ownCostume = costume('number');
  let widest = 0;
  chooseColor('white');
  for (let first = 1; first <= lengthOf(text);) {
    first = lineStart(text, lineEnd(text, first, 'white', Infinity));
    widest = Math.max(widest, lineWidth);
  }
  switchCostume(ownCostume);
  return (widest * height) / EM;
}

/** `y` is the middle of the first line. Lines wrap at `width`. */
export const drawText = (text, x, y, { size = 16, align = 'left', color = 'white', width = Infinity } = {}) =>
  stampText(`${text}`, Number(x), Number(y), Number(size), align, color, Number(width));

/** The width of its longest line, in steps. */
export const textWidth = (text, { size = 16 } = {}) => measureText(`${text}`, size);
