// Units that stand in one hex, under a finger.
import { PHONE, workshopTest } from "./harness.mjs";
import { begin, counter, middleOf, sitDown, skipsComputer } from "./play-harness.mjs";

workshopTest("each unit of a stack can be tapped", { ...PHONE, prepare: skipsComputer }, async (page) => {
  await sitDown(page, "Heron Bridge");
  await begin(page);
  for (const name of ["Retainers", "Billmen", "Earl of Ashby"]) {
    const { x, y } = await middleOf(counter(page, name));
    await page.touchscreen.tap(x, y);
    await page.locator(`.play-counter.selected[data-name="${name}"]`).waitFor();
  }
});
