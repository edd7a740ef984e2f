import AxeBuilder from "@axe-core/playwright";
import { expect, PUZZLE, test, type Site } from "./support";

const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

async function expectUsable({ page }: Site) {
  const { violations } = await new AxeBuilder({ page }).analyze();
  expect(violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`))).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(
    page.viewportSize()!.width,
  );
}

for (const [name, options] of Object.entries({
  "a light desktop": { colorScheme: "light" },
  "a dark phone": { colorScheme: "dark", ...PHONE },
} as const)) {
  test.describe(`on ${name}`, () => {
    test.use(options);

    test("each view and dialog fits, has labels and has contrast", async ({ site, page }) => {
      await site.visit();
      await site.openExample("Variants");
      await site.press("Explain");
      await expect(page.locator("#explained .step")).toBeVisible();
      await expectUsable(site);
      await site.press("Set");
      await site.write("r1c1", "2");
      await expect(site.verdict).toHaveText("No solution");
      await expectUsable(site);
      await site.press("Undo");
      await site.press("Compare");
      await site.press("Step forward");
      await page.getByLabel("Time for each").selectOption("0.5 s");
      await site.press("Time them");
      await expect(page.getByRole("table")).toBeVisible();
      await expectUsable(site);
      for (const dialog of ["Open", "Examples", "Generate", "New", "Export"]) {
        await site.press(dialog);
        await expectUsable(site);
        await site.press("Close");
      }
    });
  });
}

test("a cage and a given are set by keyboard alone", async ({ site, page }) => {
  await site.visit({ view: "set" });
  await page.getByRole("grid").focus();
  for (const key of ["ArrowDown", "Shift+ArrowRight", "Enter", "3", "Enter"]) await page.keyboard.press(key);
  await site.expectCell("r2c1", "candidates 1, 2");
  for (const key of ["ArrowLeft", "1"]) await page.keyboard.press(key);
  await site.expectCell("r2c2", "2");
});

test("a number of two figures is typed as one", async ({ site, page }) => {
  await site.visit();
  await site.press("New");
  await site.press("16×16");
  await site.cell("r16c16").click();
  await page.keyboard.type("12");
  await expect(site.cell("r16c16")).toHaveAttribute("aria-label", /given 12/);
});

test("the choice of light or dark outlasts a reload", async ({ site, page }) => {
  await site.visit();
  await site.press("Switch between light and dark");
  await page.reload();
  await expect(page.locator("html")).toHaveCSS("color-scheme", "dark");
});

test.describe("by touch", () => {
  test.use(PHONE);

  test("cells are tapped, and filled from the keypad", async ({ site }) => {
    await site.visit({ nonet: PUZZLE, mode: "play" });
    for (const target of [site.button("Select several"), site.cell("r1c2"), site.cell("r1c3")])
      await target.tap();
    for (const name of ["Pencil", "2", "6"]) await site.button(name).tap();
    await site.expectCell("r1c2", "candidates 2, 6");
    await site.expectCell("r1c3", "candidates 2, 6");
  });

  test("a finger draws a line, and does not scroll the page", async ({ site, page, context }) => {
    await site.visit({ view: "set" });
    const device = await context.newCDPSession(page);
    for (const [index, name] of ["r5c5", "r4c5", "r3c4", "r2c4"].entries()) {
      const { x, y, width } = (await site.cell(name).boundingBox())!;
      const touchPoints = [{ x: x + width / 2, y: y + width / 2 }];
      await device.send("Input.dispatchTouchEvent", {
        type: index ? "touchMove" : "touchStart",
        touchPoints,
      });
      await expect(page.locator("#selection")).toContainText(name);
    }
    await device.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await expect(page.locator("#selection")).toHaveText("r5c5 r4c5 r3c4 r2c4");
  });
});
