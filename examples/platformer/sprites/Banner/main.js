onFlag(() => {
  hide();
});

onMessage("win", () => {
  goToXY(-40, 100);
  goToLayer("front");
  show();
});
