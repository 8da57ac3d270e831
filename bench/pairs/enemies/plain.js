let xs = [];
let speeds = [];
let hps = [];
let score = 0;
let frame = 0;
let i = 0;

function update() {
  "without screen refresh";
  i = 1;
  repeat(xs.length, () => {
    xs.replace(i, xs.item(i) - speeds.item(i));
    if (xs.item(i) < 100) hps.replace(i, hps.item(i) - 1);
    if (hps.item(i) > 0) {
      i += 1;
    } else {
      score += speeds.item(i);
      xs.delete(i);
      speeds.delete(i);
      hps.delete(i);
    }
  });
}

onFlag(() => {
  xs.clear();
  speeds.clear();
  hps.clear();
  score = 0;
  frame = 0;
  repeat(200, () => {
    xs.add(240);
    speeds.add(3 + (frame % 4));
    hps.add(5 + (frame % 7));
    update();
    frame += 1;
  });
  out.add(score);
  out.add(xs.length);
  out.add(xs.item(1));
});
