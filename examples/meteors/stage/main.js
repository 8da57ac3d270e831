import { addMeteor, clearSky, meteors, moveMeteors } from "../lib/meteors.js";

const SHIELDS = 3;
const WAVES = 3;

let score = 0;
let shields = SHIELDS;
let wave = 0;

onFlag(() => {
  score = 0;
  shields = SHIELDS;
  wave = 0;
  showVariable(score);
  clearSky();
  while (shields > 0 && wave < WAVES) {
    wave++;
    for (let i = 0; i < wave; i++) addMeteor("big", random(-200, 200), 170);
    while (shields > 0 && meteors.length > 0) shields = Math.max(0, shields - moveMeteors());
  }
  broadcast("game over");
});
