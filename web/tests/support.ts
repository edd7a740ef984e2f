import { test as base, expect, type Locator, type Page } from "@playwright/test";
import { readFileSync } from "node:fs";

export { expect };

export const PUZZLE = "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3..";
export const SOLUTION = "162857493534129678789643521475312986913586742628794135356478219241935867897261354";
export const EASY = dataset("easy")[0];
export const BLANK = ".".repeat(81);

export function dataset(name: string) {
  return readFileSync(new URL(`../../datasets/${name}.txt`, import.meta.url), "utf8")
    .trim()
    .split("\n");
}

/** The page, as a user sees it. */
export class Site {
  /** The name of each file that it has fetched. */
  readonly fetched: string[] = [];

  constructor(readonly page: Page) {}

  async visit(fields: Record<string, string> = {}) {
    await this.page.goto(`./#${new URLSearchParams(fields)}`);
    await expect(this.page.locator("body")).not.toHaveClass("loading");
  }

  async paste(text: string) {
    await this.page.evaluate((text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }, text);
  }

  async openFile(name: string, content: Buffer | string) {
    await this.press("Open");
    await this.page.locator("#open-file").setInputFiles({ name, mimeType: "", buffer: Buffer.from(content) });
  }

  async openExample(name: string) {
    await this.press("Examples");
    await this.page.locator("#examples").getByText(name, { exact: true }).click();
    await expect(this.page.locator("#collection-name")).toHaveText(name.toLowerCase().replace(" ", "-"));
  }

  button(name: string | RegExp) {
    return this.page.getByRole("button", { name, exact: true });
  }

  async press(name: string | RegExp) {
    await this.button(name).click();
  }

  cell(name: string) {
    return this.page.locator(`#board [data-cell=${name}]`);
  }

  async write(name: string, key: string) {
    await this.cell(name).click();
    await this.page.keyboard.press(key);
  }

  async drag(...names: string[]) {
    for (const [index, name] of names.entries()) {
      await this.cell(name).hover();
      if (index === 0) await this.page.mouse.down();
    }
    await this.page.mouse.up();
  }

  /** Checks what a screen reader says of a cell, after its name. */
  async expectCell(name: string, words: string) {
    await expect(this.cell(name)).toHaveAttribute("aria-label", `${name}, ${words}`);
  }

  /** The digits in the grid, or only the givens, with a dot for each other cell. */
  async digits(onlyGivens = false) {
    const labels = await this.page
      .getByRole("gridcell")
      .evaluateAll((cells) => cells.map((cell) => cell.ariaLabel));
    const pattern = onlyGivens ? /^\w+, given (\w+)/ : /^\w+, (?:given )?([\dA-Z]+)/;
    return labels.map((label) => pattern.exec(label ?? "")?.[1] ?? ".").join("");
  }

  async expectDigits(digits: string) {
    await expect.poll(() => this.digits()).toBe(digits);
  }

  async expectGivens(digits: string) {
    await expect.poll(() => this.digits(true)).toBe(digits);
  }

  async download(button: string) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.press(button)]);
    return { name: download.suggestedFilename(), content: readFileSync(await download.path()) };
  }

  get verdict(): Locator {
    return this.page.getByRole("status").getByRole("heading");
  }

  get notice(): Locator {
    return this.page.locator("#notice");
  }
}

/** Every test also fails at an uncaught error, a breach of the page's policy, or a request outside its folder. */
export const test = base.extend<{ site: Site }>({
  site: async ({ page, context, baseURL }, use) => {
    const [site, faults] = [new Site(page), [] as string[]];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on(
      "console",
      (message) => /Content Security Policy/.test(message.text()) && faults.push(message.text()),
    );
    context.on("request", (request) => {
      if (request.url().startsWith(baseURL!)) site.fetched.push(request.url().slice(baseURL!.length));
      else if (!/^(blob|data):/.test(request.url())) faults.push(request.url());
    });
    await use(site);
    expect(faults).toEqual([]);
  },
});
