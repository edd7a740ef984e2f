import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { BLANK, EASY, expect, PUZZLE, SOLUTION, test } from "./support";

test("reload, back and forward keep the puzzle, the entries and the view", async ({ site, page }) => {
  await site.visit();
  await site.paste(PUZZLE);
  await site.press("Play");
  await site.write("r1c2", "6");
  await site.expectCell("r1c2", "6");
  await site.press("Set");
  await site.expectDigits(SOLUTION);
  await page.reload();
  await expect(site.button("Add cage")).toBeVisible();
  await page.goBack();
  await site.expectDigits(`16${PUZZLE.slice(2)}`);
  await page.goBack();
  await site.expectDigits(BLANK);
  await page.goForward();
  await site.expectDigits(`16${PUZZLE.slice(2)}`);
});

test("a bad paste gets the reader's message and changes nothing, and a mistaken one is undone", async ({
  site,
}) => {
  await site.visit({ nonet: PUZZLE, mode: "play", play: "r1c2-6" });
  await site.paste(PUZZLE.slice(1));
  await expect(site.notice).toContainText("80");
  await site.expectDigits(`16${PUZZLE.slice(2)}`);
  await site.paste(EASY);
  await site.expectDigits(EASY);
  await expect(site.notice).toBeEmpty();
  await site.press("Undo");
  await site.expectDigits(`16${PUZZLE.slice(2)}`);
});

test("a damaged address gets a message and a page that works", async ({ site }) => {
  await site.visit({ nonet: '{"puzzle": "12', view: "nowhere" });
  await expect(site.notice.locator(".error")).toBeVisible();
  await site.paste(PUZZLE);
  await site.expectDigits(SOLUTION);
});

const TABLE = `title,puzzle\r\nFirst,${EASY}\r\nSecond,${PUZZLE}\r\n`;
for (const [name, content] of Object.entries({
  "plain.csv": TABLE,
  "utf-16.csv": Buffer.from(`\uFEFF${TABLE}`, "utf16le"),
  "packed.csv.gz": gzipSync(TABLE),
})) {
  test(`the puzzles of ${name} are opened in turn`, async ({ site, page }) => {
    await site.visit();
    await site.openFile(name, content);
    await site.expectGivens(EASY);
    await site.press("Next puzzle");
    await site.expectDigits(SOLUTION);
    await expect(page.getByRole("heading", { level: 1 })).toHaveText("Second");
  });
}

for (const name of ["files.zip", "book.xlsx", "arrays.npz", "table.parquet"]) {
  test(`the container ${name} is opened`, async ({ site }) => {
    await site.visit();
    await site.openFile(name, readFileSync(new URL(`../../fuzz/seeds/${name}`, import.meta.url)));
    await site.expectGivens("12.43..22.4141.3");
  });
}

test("titles, notes and symbols stay text", async ({ site, page }) => {
  const markup = '<img src=x onerror="document.title=1"><u>';
  await site.visit({
    nonet: "12.43..22.4141.3",
    title: markup,
    author: markup,
    ruleset: markup,
    symbols: '<u>"',
  });
  await expect(site.verdict).toHaveText("One solution");
  for (const place of ["#title", "#byline", "#ruleset"])
    await expect(page.locator(place)).toContainText(markup);
  await site.paste(markup);
  await expect(site.notice.locator(".error")).toBeVisible();
  await expect(page.locator("main img, u, #notice img")).toHaveCount(0);
  await site.press("Export");
  expect(String((await site.download("Page to print")).content)).toContain("&lt;img src=x");
});
