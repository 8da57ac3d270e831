// Scratch ignores a costume's name that it does not know.

export const wear = (name) => {
  switchCostume(name);
  if (costume('name') != name) fail(`This sprite has no costume "${name}".`);
};
