// One loop plays a frame and draws it with the pen.
import { keyJustPressed } from "gandi/input";
import { menu } from "gandi/menu";
import { drawText } from "gandi/text";
import { LEVELS } from "../../lib/levels.js";
import { switchLanguage, word } from "../../lib/words.js";
import { loadLevel, moveView, playFrame } from "../../lib/world.js";

onFlag(() => {
  hide();
  setRotationStyle("left-right");
  begin(0, "title");
  while (true) {
    if (keyJustPressed("p") && (screen == "play" || screen == "paused")) screen = screen == "play" ? "paused" : "play";
    if (screen == "play") playFrame();
    moveView();
    drawWorld();
    if (screen == "title") showTitle();
    else if (screen == "levels") showLevels();
    else {
      drawHud();
      if (screen != "play") showBreak();
    }
  }
});

function begin(number, first) {
  [lives, coins, screen] = [3, 0, first];
  loadLevel(number);
}

/** Gives the label that is chosen in this frame, or "". */
const choose = (heading, labels) => {
  drawPanel(0, 95, 300, 64);
  drawText(word(heading), 0, 95, { size: 36, align: "center" });
  const choice = menu(labels, 0, 25, { width: 190, color: "#d9661f" });
  if (choice != "") playSound("click");
  return choice;
};

function showTitle() {
  drawPanel(0, -155, 340, 26);
  drawText(word("help"), 0, -155, { size: 14, align: "center" });
  const choice = choose("title", [word("play"), word("levels"), word("language")]);
  if (choice == word("play")) screen = "play";
  else if (choice == word("levels")) screen = "levels";
  else if (choice == word("language")) switchLanguage();
}

function showLevels() {
  const names = LEVELS.map(({ sky }) => word(sky));
  const choice = choose("levels", names);
  if (choice != "") begin(names.indexOf(choice), "play");
}

function showBreak() {
  const choice = choose(screen, [word(screen == "lost" || screen == "won" ? "retry" : "resume"), word("menu")]);
  if (choice == "") return;
  if (choice == word("menu")) begin(0, "title");
  else if (choice == word("retry")) begin(screen == "won" ? 0 : level, "play");
  else {
    if (screen == "cleared") loadLevel(level + 1);
    screen = "play";
  }
}
