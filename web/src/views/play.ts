/** Playing a puzzle, with entries, pencil marks and hints. */

import type { Hint } from "../engine/protocol";
import { play as move, setPlay, type Shown } from "../state/store";
import { showBoard } from "../ui/board";
import { button, byId, element, fill, sentence } from "../ui/dom";
import { setKeypad } from "../ui/keypad";
import { stepInWords } from "../ui/step";
import { Task } from "../ui/task";
import type { View } from "./view";

const thinking = new Task(byId("thinking"), "Looking for a step");
const pencil = byId("pencil", "button");
const place = byId("hint");
let shown: Shown | undefined;

function showHint(hint: Hint, index: number): void {
  const current = hint.steps[index];
  showBoard(current?.board ?? hint.board);
  if (!current) {
    const lines = hint.mistakes.length > 0 ? hint.mistakes : [hint.ending];
    const className = hint.mistakes.length > 0 ? "error" : "";
    fill(place, ...lines.map((line) => element("p", { className }, sentence(line))));
    return;
  }
  const hadFocus = place.contains(document.activeElement);
  const next =
    index + 1 < hint.steps.length
      ? button(`Then… (${index + 2} of ${hint.steps.length})`, () => showHint(hint, index + 1))
      : button("Write it in", () => setPlay(hint.after.play).then(() => byId("ask-hint").focus()));
  fill(place, stepInWords(current.step), next);
  if (hadFocus) next.focus();
}

byId("ask-hint").onclick = () => {
  const document = shown?.document;
  if (document) thinking.start(async (client) => showHint(await client.ask("hint", { document }), 0));
};
byId("mark-all").onclick = () => move({ move: "markAll" });
byId("restart").onclick = () => move({ move: "restart" });
pencil.onclick = () => (pencil.ariaPressed = String(pencil.ariaPressed !== "true"));

export const play: View = {
  show(now) {
    shown = now;
    thinking.cancel();
    pencil.hidden = false;
    fill(place, now.description.isSolved && element("p", { className: "success" }, "Solved. Well done!"));
    showBoard(now.description.playBoard);
    setKeypad(now.description.digits, (cells, digit, isShifted) => {
      const isMark = isShifted !== (pencil.ariaPressed === "true");
      void move(digit === 0 ? { move: "erase", cells } : { move: isMark ? "mark" : "enter", cells, digit });
    });
  },

  hide() {
    shown = undefined;
    thinking.cancel();
    pencil.hidden = true;
  },
};
