const HEADINGS = { choose: "LEVEL UP!", paused: "PAUSED", lost: "SNUFFED OUT", won: "DAWN BREAKS!" };
const POWERS = { FLAME: "+1 damage", HASTE: "Fire faster", VOLLEY: "+1 bolt", WISP: "+1 orbiter", BOOTS: "Run faster", LIFE: "+1 life" };

const cardX = i => i * 145 - 145;
const write = (text, y, size = 16, color = "white", x = 0) => drawText(text, x, y, { size, color, align: "center" });

function pose(name, x, y, way) {
  pointInDirection(way);
  stampAt(name, x, y);
}

function draw() {
  const frame = floor(tick / 5) % 2 + 1;
  eraseAll();
  drawGround("ground");
  put("night", 0, 0);
  if (screen == "title") return drawTitle(frame);
  for (const it of drops) if (it.far < 300) stampAt(it.kind, it.x, it.y + frame);
  for (const it of enemies) if (it.kind == "boar" && it.state == WINDUP) pose("warning", it.x, it.y, it.way);
  for (const it of shots) pose(it.kind, it.x, it.y, it.way);
  setRotationStyle("left-right");
  for (const it of enemies) {
    setEffect("brightness", (it.flash > 3) * 80);
    pose(it.kind + frame, it.x, it.y, it.way);
  }
  clearEffects();
  if (hero.hp > 0 && (hero.safe < 0 || hero.safe % 4 < 2))
    pose("hero" + (inputX() || inputY() ? frame : 1), hero.x, hero.y, hero.way);
  pointInDirection(90);
  setRotationStyle("all around");
  for (const it of wisps) stampAt("orb", it.x, it.y);
  drawParticles();
  drawPopups({ color: "gold" });
  drawHud();
}

function drawTitle(frame) {
  ["boar", "bat", "hero", "slime", "king"].forEach((kind, i) => put(kind + frame, i * 80 - 160, 0));
  write("EMBERLIGHT", 115, 56, "gold");
  write("Keep the lantern lit till dawn", 70);
  if (tick % 30 < 20) write("PRESS SPACE", -75, 22, "gold");
  write(`WASD move, Space dash, P pause, L load\n${notice}`, -130);
}

function drawHud() {
  const { name, seconds } = WAVES[wave - 1];
  drawBar(0, 172, hero.xp / xpNeed(), { width: 464, color: "#52e0ff" });
  for (let i = 0; i < maxHp(); i++) put(i < hero.hp ? "heart" : "empty", i * 20 - 222, 152);
  put("skull", 135, 152);
  drawText(`${hero.kills}  Lv${hero.level}`, 148, 152);
  if (seconds) write(ceiling(seconds - tick / 30), 148, 24);
  else {
    drawBar(0, -165, enemies.find(it => it.kind == "king")?.hp / 260, { width: 280, color: "#e0245e" });
    write(name, -149);
  }
  if (screen != "play") drawMenu();
  else if (tick < 60) write(`WAVE ${wave}: ${name}`, 80, 26, "gold");
}

function drawMenu() {
  put("shade", 0, 0);
  write(HEADINGS[screen], 100, 40, "gold");
  if (screen == "choose") offers.forEach((power, i) => {
    put("card", cardX(i), -10);
    put(power, cardX(i), 20);
    write(`${i + 1}. ${power}\n${POWERS[power]}`, -30, 16, "white", cardX(i));
  });
  else {
    write(`Wave ${wave} - Level ${hero.level} - ${hero.kills} kills\nSave code ${code}`, 45, 20);
    write(screen == "paused" ? "P: resume" : "R: play again", -70, 20);
  }
}
