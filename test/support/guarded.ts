/** A game that stops for a player who is not signed in, on line 6. */
export const GUARDED = {
  'stage/main.js': `let who = "nobody yet";

onFlag(() => {
  while (true) {
    who = username();
    if (username() == "") stop("all");
    wait(0);
  }
});
`,
};
