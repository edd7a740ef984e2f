/** Starts the page, and shows the view that the state names. */

import { startCreating } from "./dialogs/create";
import { startExporting } from "./dialogs/export";
import { startOpening } from "./dialogs/open";
import { Client } from "./engine/client";
import { warmUp } from "./engine/warm-up";
import { VIEWS } from "./state/address";
import { followAddress, go, redo, subscribe, undo, type Shown } from "./state/store";
import { byId, element, fill, sentence, takesText } from "./ui/dom";
import { showError } from "./ui/notice";
import { startTheme } from "./ui/theme";
import { startCompare } from "./views/compare";
import { startSet } from "./views/set";
import { solve } from "./views/solve";

function showFrame({ view, document: { title, author }, description, canUndo, canRedo }: Shown): void {
  document.body.dataset.view = view;
  document.title = title ? `${title} – nonet` : "nonet: solve, set and compare Sudoku";
  for (const name of VIEWS) {
    byId(`tab-${name}`).ariaCurrent = name === view ? "page" : null;
    byId(`view-${name}`).hidden = name !== view;
  }
  byId("grid-area").hidden = view === "compare";
  byId("title").textContent = title || description.name;
  byId("byline").textContent = [title && description.name, author && `by ${author}`]
    .filter(Boolean)
    .join(" · ");
  const tooLarge = "This grid is too large to show its digits. Export it, with its solution if you like.";
  const words = description.isTooLarge ? [tooLarge] : description.words;
  fill(byId("words"), ...words.map((line) => element("li", {}, sentence(line))));
  byId("undo", "button").disabled = !canUndo;
  byId("redo", "button").disabled = !canRedo;
}

function startControls(): void {
  for (const view of VIEWS) byId(`tab-${view}`).onclick = () => go({ view });
  for (const opener of document.querySelectorAll<HTMLElement>("[data-opens]")) {
    opener.onclick = () => byId(`${opener.dataset.opens ?? ""}-dialog`, "dialog").showModal();
  }
  byId("undo").onclick = undo;
  byId("redo").onclick = redo;
  addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || takesText(event.target) || !["z", "y"].includes(key)) return;
    event.preventDefault();
    if (key === "y" || event.shiftKey) redo();
    else undo();
  });
}

async function start(): Promise<void> {
  const catalog = await new Client().ask("catalog", {});
  const views = { solve, set: startSet(catalog), compare: startCompare(catalog) };
  subscribe((shown) => {
    showFrame(shown);
    VIEWS.filter((view) => view !== shown.view).forEach((view) => views[view].hide());
    views[shown.view].show(shown);
  });
  startControls();
  startOpening(catalog);
  startCreating(catalog);
  startExporting();
  await followAddress();
  document.body.classList.remove("loading");
  await warmUp();
}

startTheme();
start().catch(showError);
