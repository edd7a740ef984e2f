import { expect, PUZZLE, SOLUTION, test } from "./support";

// With 64 MB for each worker, a modest file runs out of memory.
test.use({
  launchOptions: { executablePath: process.env.CHROMIUM, args: ["--js-flags=--wasm-max-mem-pages=1024"] },
});

test("long work shows its progress and can be stopped, while the page goes on", async ({ site, page }) => {
  await site.visit({ nonet: PUZZLE, view: "compare", strategies: "backtrack" });
  await expect(page.locator("#strategies li")).toHaveCount(1);
  await page.getByLabel("Time for each").selectOption("20 s");
  await site.press("Time them");
  await expect(page.locator("#timing")).toContainText("Timing backtrack");
  await site.press("Solve");
  await site.expectDigits(SOLUTION);
  await site.press("Compare");
  await page.locator("#timing").getByRole("button", { name: "Stop" }).click();
  await expect(page.locator("#timing")).toContainText("Timing was stopped");
});

test("an edit ends the searches of the last puzzle", async ({ site, page }) => {
  await site.visit({ view: "set" });
  await site.press("New");
  await site.press("25×25");
  await expect(page.locator("#searching").getByRole("progressbar")).toBeVisible();
  const ended = Promise.any(page.workers().map((worker) => worker.waitForEvent("close")));
  await site.paste(PUZZLE);
  await ended;
  await site.expectDigits(SOLUTION);
  await expect(site.verdict).toHaveText("One solution");
  await expect(page.getByRole("progressbar")).toHaveCount(0);
});

test("a lack of memory gives a message, and the page goes on", async ({ site, page }) => {
  await site.visit({ nonet: PUZZLE });
  await page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(80e6)], "large.txt"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  });
  await expect(site.notice).toContainText("ran out of memory");
  await site.write("r1c1", "Delete");
  await expect(site.verdict).toHaveText("Several solutions");
});

test("a panic gives its message, and the page goes on", async ({ site, page, context }) => {
  // The module panics when it finds no clock, which the search for candidates needs.
  await context.route("**/worker-*.js", async (route) => {
    const script = await (await route.fetch()).text();
    await route.fulfill({ contentType: "text/javascript", body: `self.performance = undefined; ${script}` });
  });
  await site.visit({ nonet: PUZZLE, view: "set" });
  await expect(page.locator("#searching")).toContainText(/The solver stopped: panicked at.*Performance/s);
  await site.write("r1c2", "6");
  await site.expectGivens(`16${PUZZLE.slice(2)}`);
});
