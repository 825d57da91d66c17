// Laying out a table by hand, and what that does to the text.
import assert from "node:assert/strict";
import { button, eventually, openFiles, PHONE, replaceText, see, textInEditor, workshopTest } from "./harness.mjs";

const SCENARIO = `scenario "Hill Farm" using "one-hour"

board: 36" x 36"

area Brook: river { along: [(0", 18"), (36", 18")], width: 2" }

side Blue {
  unit Foot: Infantry { at: (10", 6") }  # Painted in May.
  unit Reserve: Cavalry
}

side Red { unit Guns: Artillery { at: (30", 30"), facing: south } }
`;

/** Where a point of the table, in inches, is on the screen, going by two units whose places are known. */
async function tableOf(page) {
  const middle = async (name) => {
    const box = await button(page, name).locator(".shape").boundingBox();
    return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  };
  const [foot, guns] = [await middle("Foot, Blue"), await middle("Guns, Red")];
  const inch = (guns.x - foot.x) / 20;
  return (x, y) => [foot.x + (x - 10) * inch, foot.y - (y - 6) * inch];
}

async function drag(page, from, to) {
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to, { steps: 3 });
  await page.mouse.up();
}

const textHas = (page, part) =>
  eventually(async () =>
    assert.ok((await textInEditor(page)).includes(part), `no ${part} in ${await textInEditor(page)}`),
  );

workshopTest("a table is laid out with the mouse, and each gesture is one undo", {}, async (page) => {
  await openFiles(page, { "farm.rules": SCENARIO });
  const at = await tableOf(page);
  await drag(page, at(10, 6), at(14, 8));
  await textHas(page, 'unit Foot: Infantry { at: (14", 8") }  # Painted in May.');
  await see(page, "Infantry, Blue");
  await button(page, "Turn right").click();
  await textHas(page, 'at: (14", 8"), facing: 15° }');

  await drag(page, at(30, 30), at(14, 8));
  await see(page, '"Guns" stands on "Foot"');

  await button(page, "Add units").click();
  await page.getByLabel("Side", { exact: true }).selectOption("Red");
  await page.getByLabel("Troop").selectOption("Cavalry");
  await page.mouse.click(...at(6, 30));
  await textHas(page, 'unit "Cavalry 1": Cavalry { at: (6", 30") }');

  await button(page, "Draw terrain").click();
  await page.getByLabel("Terrain", { exact: true }).selectOption("woods");
  await drag(page, at(20, 26), at(23, 26));
  await textHas(page, 'area "Woods 1": woods { at: (20", 26"), radius: 3" }');
  await button(page, "Radius of Woods 1").waitFor({ state: "attached" });
  await drag(page, at(23, 26), at(25, 26));
  await textHas(page, 'radius: 5" }');

  await page.mouse.click(...at(4, 18));
  await button(page, "Point 2 of Brook").waitFor({ state: "attached" });
  await drag(page, at(18, 18), at(18, 14));
  await textHas(page, 'along: [(0", 18"), (18", 14"), (36", 18")], width: 2"');

  for (let gestures = 6; gestures > 0; gestures--) await button(page, "Undo").click();
  assert.equal(await textInEditor(page), SCENARIO);
});

workshopTest("the map follows the text, and works by keyboard", { hosted: true }, async (page) => {
  await openFiles(page, { "farm.rules": SCENARIO });
  await button(page, "Foot, Blue").focus();
  for (const key of ["ArrowUp", "ArrowUp", "Shift+ArrowLeft", "]"]) await page.keyboard.press(key);
  await textHas(page, 'at: (7", 7"), facing: 15°');

  await replaceText(page, "unit Guns", "unit Battery");
  await button(page, "Battery, Red").press("Delete");
  await textHas(page, "side Red { }");
  await replaceText(page, "Infantry", "Infanty");
  await see(page, "the map as it last was");
});

workshopTest("a finger moves a unit, places a reserve and draws a road", PHONE, async (page) => {
  await openFiles(page, { "farm.rules": SCENARIO });
  await page.getByRole("tab", { name: "Map" }).tap();
  const at = await tableOf(page);
  const screen = await page.context().newCDPSession(page);
  for (const [type, [x, y]] of [
    ["touchStart", at(10, 6)],
    ["touchMove", at(14, 8)],
    ["touchMove", at(20, 10)],
  ])
    await screen.send("Input.dispatchTouchEvent", { type, touchPoints: [{ x, y }] });
  await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });

  await button(page, "Draw terrain").tap();
  await page.getByLabel("Terrain", { exact: true }).selectOption("road");
  await page.getByLabel("Shape").selectOption("path");
  for (const point of [at(4, 2), at(4, 12)]) await page.touchscreen.tap(...point);
  await button(page, "Finish").tap();
  await button(page, "Remove Road 1").waitFor();
  await page.getByText("Not on the table").tap();
  await button(page, "Place Reserve (Blue)").tap();
  await page.locator(".map-table").tap({ position: { x: 200, y: 100 } });
  await button(page, "Reserve, Blue").waitFor();

  await page.getByRole("tab", { name: "Text" }).tap();
  await textHas(page, 'unit Foot: Infantry { at: (20", 10") }');
  assert.match(await textInEditor(page), /area "Road 1": road \{ along: \[\(4", 2"\), \(4", 12"\)\]/);
});
