import { gameAt } from '../support/tools.ts';

export const square = (fill: string) =>
  `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 40" width="40" height="40"><rect width="40" height="40" fill="${fill}"/></svg>`;

/** A project whose sprite Main has this page and a few costumes. */
export const kitGame = (page: string, more: Record<string, string> = {}, path = 'game') =>
  gameAt(path, {
    'stage/main.js': '',
    'sprites/Main/main.js': page,
    'sprites/Main/costumes/wall.svg': square('#884400'),
    ...Object.fromEntries([1, 2, 3].map((it) => [`sprites/Main/costumes/walk${it}.svg`, square('#0000ff')])),
    ...more,
  });
