let scores = [];
let seed = 0;
let value = 0;
let i = 0;
let j = 0;

function insertionSort() {
  "without screen refresh";
  i = 1;
  repeat(scores.length - 1, () => {
    j = i;
    i += 1;
    value = scores.item(i);
    while (j > 0 && scores.item(j) > value) {
      scores.replace(j + 1, scores.item(j));
      j -= 1;
    }
    scores.replace(j + 1, value);
  });
}

onFlag(() => {
  scores.clear();
  seed = 7;
  repeat(150, () => {
    seed = (seed * 75 + 74) % 65537;
    scores.add(seed % 1000);
  });
  insertionSort();
  i = 1;
  repeat(10, () => {
    out.add(scores.item(i));
    i += 15;
  });
});
