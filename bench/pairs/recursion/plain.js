let result = 0;
let saved = [];

function routes(x, y) {
  "without screen refresh";
  if ((x * 3 + y * 5) % 11 == 7) {
    result = 0;
  } else if (x == 0 || y == 0) {
    result = 1;
  } else {
    routes(x - 1, y);
    saved.add(result);
    routes(x, y - 1);
    result += saved.item(saved.length);
    saved.delete(saved.length);
  }
}

onFlag(() => {
  saved.clear();
  routes(8, 8);
  out.add(result);
  routes(5, 9);
  out.add(result);
});
