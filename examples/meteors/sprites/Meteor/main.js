import { meteors } from "../../lib/meteors.js";

// Each clone starts with the value that this has when it is made.
let shown = null;

onFlag(() => {
  hide();
  while (true) {
    for (const meteor of meteors.filter((it) => !it.hasClone)) {
      meteor.hasClone = true;
      shown = meteor;
      createClone("myself");
    }
  }
});

onClone(() => {
  switchCostume(shown.kind);
  show();
  while (!shown.isGone) goToXY(shown.x, shown.y);
  deleteClone();
});
