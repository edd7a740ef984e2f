import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect, PUZZLE, SOLUTION, test } from "./support";

test("the first load is under 1.5 MB compressed", async ({ site }) => {
  await site.visit({ nonet: PUZZLE });
  await site.expectDigits(SOLUTION);
  const files = [...new Set(site.fetched)].map(
    (name) => new URL(`../dist/${name || "index.html"}`, import.meta.url),
  );
  const bytes = files.reduce((sum, file) => sum + gzipSync(readFileSync(file)).length, 0);
  expect(bytes).toBeGreaterThan(1e6);
  expect(bytes).toBeLessThan(1.5e6);
});

test("the first load solves, rates, explains, hints and sets a usual 9×9", async ({ site, page }) => {
  await site.visit();
  for (const example of ["Hard", "Variants", "Variant jigsaw"]) {
    await site.openExample(example);
    await site.press("Solve");
    await expect(page.locator("#rating")).toContainText("Level");
    await site.press("Explain");
    await expect(page.locator("#explained .step")).toBeVisible();
    await site.press("Play");
    await site.press("Hint");
    await expect(page.locator("#hint .step")).toBeVisible();
    await site.press("Set");
    await expect(site.verdict).toHaveText("One solution");
  }
  expect(site.fetched.join()).not.toContain("rest-");
  await site.press("Compare");
  await expect.poll(() => site.fetched.join()).toContain("rest-");
});

test("if the rest does not load, the page says so and tries again", async ({ site, page }) => {
  await site.visit({ nonet: PUZZLE });
  await page.route("**/rest-*.wasm", (route) => route.abort(), { times: 1 });
  await site.press("Export");
  await site.press("f-puzzles");
  await expect(page.locator("#exporting")).toContainText("did not load");
  await site.press("f-puzzles");
  await expect(page.getByRole("textbox", { name: "Link" })).toHaveValue(/f-puzzles/);
});
