let xs = [];
let ys = [];
let vxs = [];
let vys = [];
let i = 0;
let vy = 0;

function stepAll() {
  "without screen refresh";
  i = 0;
  repeat(xs.length, () => {
    i += 1;
    vxs.replace(i, vxs.item(i) + (2 - vxs.item(i)) * 0.125);
    vy = vys.item(i) - 0.5;
    if (vy < -12) vy = -12;
    if (vy > 12) vy = 12;
    xs.replace(i, xs.item(i) + vxs.item(i));
    ys.replace(i, ys.item(i) + vy);
    if (ys.item(i) < -150) {
      ys.replace(i, -150);
      vy = vy * -0.75;
    }
    vys.replace(i, vy);
  });
}

onFlag(() => {
  xs.clear();
  ys.clear();
  vxs.clear();
  vys.clear();
  i = 0;
  repeat(40, () => {
    xs.add(0);
    ys.add(0);
    vxs.add(i - 20);
    vys.add(i % 9);
    i += 1;
  });
  repeat(60, () => {
    stepAll();
  });
  i = 0;
  repeat(40, () => {
    i += 1;
    out.add(round(xs.item(i) + ys.item(i)));
  });
});
