/** The Solve view: the verdict and the rating, over the solution, the player's grid or the explanation. */

import type { Rating, Verdict } from "../engine/protocol";
import { MODES } from "../state/address";
import { edit, go, type Shown } from "../state/store";
import { showBoard, showBoardSoon } from "../ui/board";
import { byId, element, fill, label, sentence } from "../ui/dom";
import { setKeypad } from "../ui/keypad";
import { Task } from "../ui/task";
import { showHeadline, showVerdict } from "../ui/verdict";
import { explain } from "./explain";
import { play } from "./play";
import type { View } from "./view";

const solving = new Task(byId("solving"), "Solving");
const rating = new Task(byId("rating-task"), "Rating");
let shown: Shown | undefined;
let verdict: Verdict | undefined;

function search({ bare: document, description }: Shown): void {
  verdict = undefined;
  solving.cancel();
  rating.cancel();
  fill(byId("rating"));
  showHeadline(byId("verdict"), "", description.isBlank ? "An empty grid" : "Solving…");
  if (description.isBlank) return;
  const onProgress = (update: Verdict): void => {
    showVerdict(byId("verdict"), (verdict = update));
    if (shown?.mode === "solution" && update.board) showBoard(update.board);
  };
  solving.start(async (client) => {
    onProgress(await client.ask("solve", { document }, { onProgress }));
    if (verdict?.status === "solved")
      rating.start(async (rater) => showRating(await rater.ask("rate", { document })));
  });
}

function showRating({ rating, level, technique, shortfall }: Rating): void {
  const entry = (name: string, value: string): HTMLElement =>
    element("div", {}, element("dt", {}, name), element("dd", {}, value));
  fill(
    byId("rating"),
    entry("Rating", shortfall ? `${rating}+` : rating),
    shortfall ? entry("A lower bound", sentence(shortfall)) : entry("Level", label(level)),
    !shortfall && technique && entry("Hardest step", technique),
  );
}

function showRules({ description, document }: Shown): void {
  const rule = ([name, meaning]: [string, string]): HTMLElement =>
    element("li", {}, element("strong", {}, label(name)), " ", meaning);
  fill(byId("rules"), ...description.rules.map(rule));
  byId("ruleset").textContent = document.ruleset;
}

for (const mode of MODES) byId(`mode-${mode}`).onclick = () => go({ mode });

export const solve: View = {
  show(now) {
    const isNew = now.bare !== shown?.bare;
    shown = now;
    if (isNew) search(now);
    showRules(now);
    byId("welcome").hidden = !now.description.isBlank;
    for (const mode of MODES) {
      byId(`mode-${mode}`).ariaPressed = String(mode === now.mode);
      byId(`panel-${mode}`).hidden = mode !== now.mode;
    }
    for (const [mode, view] of Object.entries({ play, explain })) {
      if (mode === now.mode) view.show(now);
      else view.hide();
    }
    if (now.mode !== "solution") return;
    setKeypad(now.description.digits, (cells, digit) => void edit({ edit: "give", cells, digit }));
    if (solving.isRunning && !verdict?.board) showBoardSoon(now.description.board);
    else showBoard(verdict?.board ?? now.description.board);
  },

  hide() {
    shown = undefined;
    solving.cancel();
    rating.cancel();
    play.hide();
    explain.hide();
  },
};
