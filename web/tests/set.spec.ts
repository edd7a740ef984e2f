import { expect, PUZZLE, SOLUTION, test } from "./support";

test("the count and the candidates follow each change, and undo", async ({ site, page }) => {
  await site.visit({ view: "set" });
  await expect(site.verdict).toHaveText(/^About 6\.[67]\d* × 1021 solutions$/);
  await site.press("New");
  await site.press("4×4");
  await expect(site.verdict).toHaveText("288 solutions");

  await site.drag("r1c1", "r1c2", "r1c3");
  await site.press("Thermometer");
  await site.press("Add thermometer");
  // Four of the 24 orders of a row start with three rising digits.
  await expect(site.verdict).toHaveText("48 solutions");
  await site.expectCell("r1c2", "candidates 2, 3");
  await site.write("r1c1", "2");
  await expect(site.verdict).toHaveText("12 solutions");
  await site.expectCell("r1c3", "4");

  await page.keyboard.press("Control+z");
  await expect(site.verdict).toHaveText("48 solutions");
  await site.press("Undo");
  await expect(site.verdict).toHaveText("288 solutions");
  await site.press("Redo");
  await expect(site.verdict).toHaveText("48 solutions");
});

test("the clues that break a puzzle are marked, and no others", async ({ site, page }) => {
  await site.visit({ view: "set" });
  await site.write("r1c1", "9");
  await site.write("r9c9", "5");
  for (const row of [5, 1]) {
    await site.drag(`r${row}c1`, `r${row}c2`);
    await page.getByLabel("Sum", { exact: true }).fill("4");
    await site.press("Add cage");
    await expect(page.locator("#parts")).toContainText(`r${row}c1`);
  }
  await expect(site.verdict).toHaveText("No solution");
  await site.expectCell("r1c1", "given 9, wrong cell");
  await site.expectCell("r9c9", "given 5");
  await expect(page.locator("#parts .blamed")).toHaveText([/The 4 cage at r1c1 and r1c2/]);
  await site.press("Remove the 4 cage at r1c1 and r1c2");
  await site.expectCell("r5c1", "candidates 1, 3");
});

test("a rule that cannot be made says why, and keeps the selection", async ({ site, page }) => {
  await site.visit({ view: "set" });
  await site.drag("r1c1", "r1c2");
  await page.getByLabel("Sum", { exact: true }).fill("ten");
  await site.press("Add cage");
  await expect(site.notice).toContainText("ten");
  await expect(page.locator("#selection")).toHaveText("r1c1 r1c2");
  await expect(site.button("Undo")).toBeDisabled();
});

test("a rule for the whole grid narrows the candidates", async ({ site, page }) => {
  await site.visit({ view: "set" });
  await site.write("r3c3", "1");
  await site.expectCell("r4c4", "candidates 1, 2, 3, 4, 5, 6, 7, 8, 9");
  await page.getByText("Rules for the whole grid").click();
  await page.getByRole("checkbox", { name: "Anti king" }).check();
  await site.expectCell("r4c4", "candidates 2, 3, 4, 5, 6, 7, 8, 9");
});

test("each link and text file opens again as the same puzzle", async ({ site, page }) => {
  const constraints = [{ type: "cage", cells: ["r1c2", "r1c3"], sum: 8 }];
  await site.visit({ nonet: JSON.stringify({ puzzle: PUZZLE, constraints }), view: "set" });
  await site.press("Export");
  const texts = [];
  for (const name of ["This page", "SudokuPad", "f-puzzles", "Interactive Sudoku Solver"]) {
    await site.press(name);
    await expect(site.button(name)).toHaveAttribute("aria-pressed", "true");
    texts.push(await page.getByRole("textbox", { name: "Link" }).inputValue());
  }
  for (const name of ["JSON", "Text"]) texts.push(String((await site.download(name)).content));
  await site.press("Close");
  for (const text of texts) {
    await site.paste("12.43..22.4141.3");
    await expect(page.locator("#parts li")).toHaveCount(0);
    await site.paste(text);
    await expect(page.locator("#parts li"), text).toHaveText([/The 8 cage at r1c2 and r1c3/]);
    await site.expectDigits(SOLUTION);
  }
});

test("pictures are saved under the puzzle's title", async ({ site }) => {
  await site.visit({ nonet: PUZZLE, title: "Mine" });
  await site.press("Export");
  for (const [button, name, start] of [
    ["SVG picture", "Mine.svg", /^<svg/],
    ["PNG picture", "Mine.png", /^.PNG/],
    ["Page to print", "Mine.html", /^<!doctype html>/i],
  ] as const) {
    const file = await site.download(button);
    expect(file.name).toBe(name);
    expect(file.content.toString("latin1")).toMatch(start);
  }
});
