onMessage("start level", () => {
  if (level == 1) {
    goToXY(205, -52);
  } else {
    goToXY(205, 28);
  }
});
