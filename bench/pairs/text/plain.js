let second = 0;
let padded = "";
let line = "";

function pad(value, width) {
  "without screen refresh";
  padded = value;
  repeat(width - lengthOf(value), () => {
    padded = join("0", padded);
  });
}

function addBar(hp, most) {
  "without screen refresh";
  repeat(hp, () => {
    line = join(line, "#");
  });
  repeat(most - hp, () => {
    line = join(line, "-");
  });
}

onFlag(() => {
  second = 0;
  repeat(200, () => {
    pad(second % 60, 2);
    line = join(floor(second / 60), ":", padded);
    pad(second * 37, 6);
    line = join(line, " ", padded, " [");
    addBar(second % 11, 10);
    out.add(join(line, "]"));
    second += 1;
  });
});
