let screen = "title";

onFlag(() => {
  while (true) playSoundUntilDone("theme");
});
onFlag(() => {
  while (true) setVolume(screen == "play" ? 70 : 25);
});
