/** Sharing the puzzle as a link, a file or a picture. */

import { download, pngOf } from "../files";
import { linkTo } from "../state/address";
import { currentDocument } from "../state/store";
import { button, byId, fill, sentence } from "../ui/dom";
import { Task } from "../ui/task";

const SITES = { sudokupad: "SudokuPad", fpuzzles: "f-puzzles", iss: "Interactive Sudoku Solver" };
const FILES = [
  { text: "JSON", format: "json", ending: "json", type: "application/json" },
  { text: "Text", format: "auto", ending: "txt", type: "text/plain" },
  { text: "SVG picture", format: "svg", ending: "svg", type: "image/svg+xml" },
  { text: "PNG picture", format: "svg", ending: "png", type: "image/png" },
  { text: "Page to print", format: "html", ending: "html", type: "text/html" },
];

const exporting = new Task(byId("exporting"), "Exporting");
const link = byId("export-link", "input");
const copy = byId("export-copy", "button");

function showLink(site: string, address: string): void {
  link.value = byId("export-visit", "a").href = address;
  copy.textContent = "Copy";
  for (const one of byId("export-sites").querySelectorAll("button"))
    one.ariaPressed = String(one.textContent === site);
}

function write(format: string, use: (text: string) => Promise<void> | void): void {
  const options = { document: currentDocument(), format, solved: byId("export-solved", "input").checked };
  fill(byId("export-warnings"));
  exporting.start(async (client) => {
    const { text, warnings } = await client.ask("export", options);
    fill(byId("export-warnings"), warnings.map(sentence).join(" "));
    await use(text);
  });
}

function showOwnLink(): void {
  exporting.cancel();
  fill(byId("export-warnings"));
  showLink("This page", linkTo(currentDocument()));
}

export function startExporting(): void {
  const site = ([format, name]: [string, string]): HTMLElement =>
    button(name, () => write(format, (text) => showLink(name, text.trim())), "chip");
  fill(byId("export-sites"), button("This page", showOwnLink, "chip"), ...Object.entries(SITES).map(site));

  const save = ({ format, ending, type }: (typeof FILES)[number]): void =>
    write(format, async (text) => {
      const content = ending === "png" ? await pngOf(text) : new Blob([text], { type });
      download(`${currentDocument().title.trim() || "puzzle"}.${ending}`, content);
    });
  fill(byId("export-files"), ...FILES.map((file) => button(file.text, () => save(file))));

  copy.onclick = async () => {
    link.select();
    // Browsers refuse this on a page without HTTPS, and the selection is then there to copy.
    try {
      await navigator.clipboard.writeText(link.value);
      copy.textContent = "Copied";
    } catch {
      copy.textContent = "Press Ctrl+C";
    }
  };
  byId("show-export").addEventListener("click", showOwnLink);
  byId("export-dialog", "dialog").onclose = () => exporting.cancel();
}
