import { EASY, expect, PUZZLE, test, type Site } from "./support";

/** Times the chosen strategies, and returns the rows of the CSV. */
async function time(site: Site) {
  await site.page.getByLabel("Time for each").selectOption("0.5 s");
  await site.press("Time them");
  const [names, ...rows] = String((await site.download("Download CSV")).content)
    .trim()
    .split("\n");
  const fields = (line: string) => line.split(/,(?=(?:[^"]*"[^"]*")*[^"]*$)/);
  return rows.map((row) =>
    Object.fromEntries(fields(row).map((value, index) => [fields(names)[index], value])),
  );
}

test("searches are stepped, played and paused side by side", async ({ site, page }) => {
  await site.visit({ nonet: PUZZLE, view: "compare", strategies: "backtrack propagate" });
  const steps = page.locator(".search .figures div:first-child dd");
  await site.press("Step forward");
  await site.press("Step forward");
  await site.press("Step back");
  await expect(steps).toHaveText(["1", "1"]);

  await page.getByLabel("Steps a second").selectOption("2");
  await site.press("Play");
  await expect(steps).not.toHaveText(["1", "1"]);
  await site.press("Pause");
  await page.getByLabel("Steps a second").selectOption("30,000");
  await site.press("Play");
  await expect(page.locator(".search .badge")).toHaveText(["Out of steps", "Solved"]);
  await expect(site.button("Play")).toBeVisible();
});

test("strategies and their options are chosen, and kept in the address", async ({ site, page }) => {
  await site.visit({ nonet: EASY, view: "compare", strategies: "dlx simd" });
  await expect(page.locator("#untraced")).toContainText("simd");
  await page.getByLabel("Add a strategy").selectOption("propagate");
  await page.getByRole("combobox", { name: "rules" }).selectOption({ index: 1 });
  await site.press("Remove dlx");
  await expect(page).toHaveURL(/strategies=simd\+propagate/);
  await page.reload();
  await expect(page.locator(".search h3")).toHaveText([/^propagate:rules=/]);
});

// The benchmark verifies each answer, so this is also the test of the strategies in WebAssembly.
for (const name of ["hard", "multiple", "unsolvable", "6x6", "16x16", "variant-x", "killer", "samurai"]) {
  test(`every strategy is timed on ${name}, with no wrong answer`, async ({ site, page }) => {
    const strategies = ["auto", "backtrack", "dlx", "propagate", "sat", "sat:engine=native", "simd"];
    await site.visit({ view: "compare", strategies: strategies.join(" ") });
    await expect(page.locator("#strategies li")).toHaveCount(strategies.length);
    await expect(page.getByText("this browser’s times")).toContainText("with its vector instructions", {
      useInnerText: true,
    });
    await page.locator("#time-dataset").selectOption(name);
    const rows = await time(site);
    expect(rows.map((row) => row.errors)).toEqual(strategies.map(() => "0"));
    const status = ["multiple", "unsolvable"].includes(name) ? name : "solved";
    const total = (...columns: string[]) =>
      rows.flatMap((row) => columns.map((column) => Number(row[column]))).reduce((sum, count) => sum + count);
    expect(total(status)).toBeGreaterThan(0);
    expect(total("solved", "multiple", "unsolvable")).toBe(total(status));
    await expect(page.locator("#timings tbody tr")).toHaveCount(strategies.length);
    await expect(page.getByRole("img", { name: "A chart" })).toBeVisible();
  });
}

test("the user's own file is timed, and its bad line is named", async ({ site, page }) => {
  await site.visit({ view: "compare", strategies: "simd" });
  await expect(page.locator("#strategies li")).toHaveCount(1);
  const buffer = Buffer.from([PUZZLE, PUZZLE.slice(1), EASY].join("\n"));
  await page.locator("#time-file").setInputFiles({ name: "<b>mine.txt", mimeType: "text/plain", buffer });
  expect(await time(site)).toMatchObject([{ dataset: "<b>mine.txt", solved: "2" }]);
  await expect(page.locator("#timings .warning").first()).toContainText("<b>mine.txt:2");
  await expect(page.locator("#timings b")).toHaveCount(0);
});
