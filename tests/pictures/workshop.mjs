// Photographs the workshop with Lundy's Lane open. Its argument is the picture to write.
import { button, editor, openGame, see, workshopTest } from "../web/harness.mjs";

const [picture] = process.argv.slice(2);

workshopTest("the picture of the workshop", { viewport: { width: 1360, height: 800 } }, async (page) => {
  await openGame(page, "Lundy's Lane");
  await see(page, "No mistakes");
  await button(page, "Draw terrain").waitFor();
  // The order of battle is what the map shows, so that goes at the top.
  await editor(page).evaluate(({ cmTile: { view } }) => {
    const place = view.state.doc.toString().indexOf("side British {");
    view.dispatch({ effects: view.constructor.scrollIntoView(place, { y: "start" }) });
  });
  await see(page, "Glengarry Light Infantry");
  await page.screenshot({ path: picture });
});
