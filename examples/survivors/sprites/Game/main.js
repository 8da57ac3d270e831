import { drawGround, follow, shake, stampAt, stampOnScreen as put } from "gandi/camera";
import { clicked, inputX, inputY, keyJustPressed, walk } from "gandi/input";
import { advance, directionTo, distance, moveTowards, nearest } from "gandi/math";
import { drawBar } from "gandi/menu";
import { burst, drawParticles, updateParticles } from "gandi/particles";
import { drawPopups, popUp } from "gandi/popups";
import { shuffle } from "gandi/random";
import { makeCode, readCode } from "gandi/save";
import { drawText } from "gandi/text";

// gap is in frames, bats and boars in per cent.
const WAVES = [
  { name: "DUSK", seconds: 35, gap: 14, bats: 70, boars: 0 },
  { name: "MIDNIGHT", seconds: 40, gap: 8, bats: 45, boars: 20 },
  { name: "THE PALE KING", seconds: 0, gap: 8, bats: 45, boars: 25 },
];
let wave = 1, tick = 0, code = "", notice = "", offers = [];

onFlag(() => {
  [screen, notice] = ["title", ""];
  while (true) {
    update();
    draw();
  }
});

// A save is the wave, then each rank.
function start(save) {
  hero = { ...HERO };
  Object.keys(ranks).forEach((name, i) => ranks[name] = save[i + 1] ?? 0);
  hero.level = save.slice(1).reduce((a, b) => a + b, 1);
  hero.hp = maxHp();
  [screen, enemies, shots, drops] = ["play", [], [], []];
  follow(0, 0, 1);
  startWave(save[0]);
}

function startWave(n) {
  [wave, tick, code] = [n, 0, makeCode([n, ...Object.values(ranks)])];
  if (n == 3) spawn("king", 0);
}

function update() {
  if (keyJustPressed("p")) screen = { play: "paused", paused: "play" }[screen] ?? screen;
  if (screen == "paused") return;
  updateParticles();
  if (screen == "play") play();
  else if (screen == "choose") choose();
  else if (screen == "title") title();
  else if (keyPressed("r")) start([1]);
}

function title() {
  follow(++tick / 2, 0);
  if (keyPressed("space")) start([1]);
  else if (keyPressed("l")) {
    ask("Type your save code");
    const save = readCode(answer());
    if (save && WAVES[save[0] - 1]) start(save);
    else notice = "BAD CODE";
  }
}

function play() {
  const { seconds, gap, bats, boars } = WAVES[wave - 1], roll = random(1, 100);
  if (++tick % gap == 0 && enemies.length < 60)
    spawn(roll <= bats ? "bat" : roll > 100 - boars ? "boar" : "slime", random(0, 359));
  if (tick == seconds * 30) startWave(wave + 1);
  moveHero();
  if (--hero.reload <= 0) fire();
  shots.forEach(moveShot);
  enemies.forEach(moveEnemy);
  moveDrops();
  shots = shots.filter(it => it.life > 0);
  enemies = enemies.filter(it => it.hp > 0);
  if (screen != "play" || hero.xp < xpNeed()) return;
  hero.xp -= xpNeed();
  hero.level++;
  [screen, offers] = ["choose", shuffle(Object.keys(ranks)).slice(0, 3)];
  playSound("level");
}

function choose() {
  const name = offers.find((_, i) => keyPressed(i + 1) || clicked(cardX(i), -10, 128, 150));
  if (!name) return;
  ranks[name]++;
  if (name == "LIFE") heal(2);
  burst(hero.x, hero.y, { count: 24, color: "#52e0ff" });
  [screen, hero.safe] = ["play", 20];
}
