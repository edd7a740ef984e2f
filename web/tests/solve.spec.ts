import { BLANK, dataset, EASY, expect, PUZZLE, SOLUTION, test } from "./support";

test("a pasted puzzle gets its solution and its rating", async ({ site, page }) => {
  await site.visit();
  await site.paste(PUZZLE);
  await site.expectDigits(SOLUTION);
  await expect(site.verdict).toHaveText("One solution");
  await expect(page.locator("#rating dd").first()).toHaveText("10.5");
});

test("typed givens are solved as they change", async ({ site, page }) => {
  await site.visit({ nonet: PUZZLE });
  await site.write("r1c1", "Delete");
  await expect(site.verdict).toHaveText("Several solutions");
  await page.keyboard.press("7");
  await expect(site.verdict).toHaveText("No solution");
  await site.expectCell("r1c6", "given 7, wrong cell");
  await page.keyboard.press("1");
  await site.expectDigits(SOLUTION);
});

test("a hint names a mistake, and otherwise leads to a digit of the solution", async ({ site, page }) => {
  await site.visit({ nonet: EASY });
  await expect(site.verdict).toHaveText("One solution");
  const [solution, blank] = [await site.digits(), EASY.indexOf(".")];
  const name = `r1c${blank + 1}`;
  await site.press("Play");
  await site.expectDigits(EASY);
  await site.write(name, String((Number(solution[blank]) % 9) + 1));
  await site.press("Hint");
  await expect(page.locator("#hint .error")).toContainText(name);

  await site.press("Start over");
  await site.expectDigits(EASY);
  await site.press("Hint");
  await site.press("Write it in");
  await expect.poll(() => site.digits()).not.toBe(EASY);
  expect(solution).toMatch(new RegExp(await site.digits()));
});

test("pencil marks come from Shift or the pencil, and lie under an entry", async ({ site, page }) => {
  await site.visit({ nonet: PUZZLE, mode: "play" });
  await site.write("r1c2", "Shift+Digit2");
  await site.press("Pencil");
  await site.press("6");
  await site.expectCell("r1c2", "candidates 2, 6");
  await site.press("Pencil");
  await page.keyboard.press("6");
  await site.expectCell("r1c2", "6");
  await site.press("Erase");
  await site.expectCell("r1c2", "candidates 2, 6");
});

test("a finished game is praised only if it is right", async ({ site, page }) => {
  await site.visit({ nonet: `.${SOLUTION.slice(1)}`, mode: "play" });
  await site.write("r1c1", "2");
  await expect(site.cell("r1c1")).toHaveAttribute("aria-label", /^r1c1, 2/);
  await expect(page.locator("#hint")).toBeEmpty();
  await page.keyboard.press("1");
  await expect(page.locator("#hint")).toContainText("Solved");
});

test("an explanation marks each step on the grid, and ends at the solution", async ({ site, page }) => {
  await site.visit({ nonet: EASY });
  await expect(site.verdict).toHaveText("One solution");
  const solution = await site.digits();
  await site.press("Explain");
  await site.press("Next step");
  await expect(page.getByRole("combobox", { name: "Step" })).toHaveValue("1");
  const [name] = /r\dc\d/.exec(await page.locator("#explained .action").innerText())!;
  await expect(site.cell(name)).toHaveAttribute("aria-label", /placed/);
  await page.getByLabel("Step number").press("End");
  await site.expectDigits(solution);
});

for (const [name, seed, side] of [
  ["minimal", 2, 9],
  ["6x6", 7, 6],
  ["16x16", 8, 16],
] as const) {
  test(`the generator makes the same ${name} puzzle as the command`, async ({ site, page }) => {
    await site.visit({ nonet: dataset(name)[0] });
    const givens = await site.digits(true);
    await site.visit({ nonet: BLANK });
    await site.press("Generate");
    await page.locator("#generate-grid").selectOption(String(side));
    await page.getByLabel("Seed").fill(String(seed));
    await page.getByLabel("Seed").press("Enter");
    await site.expectGivens(givens);
    await expect(site.verdict).toHaveText("One solution");
  });
}

test("every example opens, and gets a verdict", async ({ site, page }) => {
  await site.visit();
  const verdicts: Record<string, string> = {
    Multiple: "Several solutions",
    "49x49": "Several solutions",
    Unsolvable: "No solution",
  };
  const names = await page.locator("#examples strong").allTextContents();
  expect(names).toContain("Samurai");
  for (const name of names) {
    await site.openExample(name);
    await expect(site.verdict, name).toHaveText(verdicts[name] ?? "One solution");
  }
});
