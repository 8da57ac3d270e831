const WORDS = {
  title: ["Fox Trail", "狐狸小径"],
  play: ["Play", "开始游戏"],
  levels: ["Choose a level", "选择关卡"],
  language: ["中文", "English"],
  help: ["Arrows to run, space to jump, P to pause", "方向键移动，空格跳跃，P 暂停"],
  meadow: ["Meadow", "草地"],
  sunset: ["Sunset", "黄昏"],
  night: ["Night", "夜晚"],
  paused: ["Paused", "暂停"],
  cleared: ["Well done!", "过关！"],
  lost: ["Game over", "游戏结束"],
  won: ["Home at last!", "到家了！"],
  resume: ["Go on", "继续"],
  retry: ["Try again", "再试一次"],
  menu: ["Menu", "菜单"],
};

let language = 0;

export function word(key) {
  return WORDS[key][language];
}

export function switchLanguage() {
  language = 1 - language;
}
