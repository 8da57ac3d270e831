onFlag(() => {
  hide();
  while (true) {
    eraseAll();
    drawShields();
    drawWaves();
  }
});

function drawShields() {
  for (let i = 0; i < shields; i++) {
    goToXY(220 - i * 26, 160);
    stamp();
  }
}

function drawWaves() {
  setPenSize(8);
  for (let i = 1; i <= WAVES; i++) {
    setPenColor(i <= wave ? "#ffee58" : "#555a77");
    goToXY(i * 30 - 70, 165);
    penDown();
    changeX(20);
    penUp();
  }
}
