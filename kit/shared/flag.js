// The green flag starts one script in each sprite that uses the kit, before the sprite's own. The stage's runs last.

let isFresh = false;

export const begin = (isLast, restart) => {
  if (!isFresh) restart();
  isFresh = !isLast;
};
