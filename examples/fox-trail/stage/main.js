let screen = "title"; // Or levels, play, paused, cleared, lost, won.
let level = 0;
let lives = 3;
let coins = 0;

onFlag(() => {
  while (true) playSoundUntilDone("theme");
});
