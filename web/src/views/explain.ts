/** Stepping through an explanation. */

import type { ExplainedStep, PuzzleDocument } from "../engine/protocol";
import { showBoard, showBoardSoon } from "../ui/board";
import { byId, counted, element, fill, option, sentence } from "../ui/dom";
import { setKeypad } from "../ui/keypad";
import { stepInWords } from "../ui/step";
import { Task } from "../ui/task";
import type { View } from "./view";

const explaining = new Task(byId("explaining"), "Explaining", true);
const controls = byId("explain-controls", "fieldset");
const slider = byId("explain-slider", "input");
const list = byId("explain-list", "select");
let puzzle: PuzzleDocument | undefined;
let wanted = 0;

/** A new request would end the worker that remembers the steps, so the running one catches up instead. */
function goTo(step: number): void {
  const document = puzzle;
  wanted = Math.max(0, Math.min(step, Number(slider.max)));
  if (!document || explaining.isRunning) return;
  explaining.start(async (client) => {
    for (let asked = -1; asked !== wanted;) {
      asked = wanted;
      showStep(await client.ask("explain", { document, step: asked }));
    }
  });
}

function showStep({ board, step, steps, ending }: ExplainedStep): void {
  if (controls.disabled) {
    const named = steps.map(([name, rating], index) =>
      option(String(index), `${index + 1}. ${name} (${rating})`),
    );
    fill(list, ...named, option(String(steps.length), `The end, after ${counted(steps.length, "step")}`));
    slider.max = String(steps.length);
    controls.disabled = false;
  }
  slider.value = list.value = String(wanted);
  showBoard(board);
  fill(byId("explained"), step ? stepInWords(step) : element("p", {}, sentence(ending)));
}

slider.oninput = () => goTo(slider.valueAsNumber);
list.onchange = () => goTo(Number(list.value));
byId("explain-back").onclick = () => goTo(wanted - 1);
byId("explain-next").onclick = () => goTo(wanted + 1);

export const explain: View = {
  show({ bare, description }) {
    setKeypad(description.digits, undefined);
    if (bare === puzzle) return;
    explaining.cancel();
    puzzle = bare;
    controls.disabled = true;
    fill(list);
    fill(byId("explained"));
    showBoardSoon(description.board);
    if (!description.isBlank) goTo(0);
  },

  hide() {
    puzzle = undefined;
    explaining.cancel();
  },
};
