/** Digits for the selected cells, from the keyboard or the buttons under the grid. */

import type { Cell } from "../engine/protocol";
import { focusBoard, selection } from "./board";
import { button, byId, fill, takesText } from "./dom";
import { showWarnings } from "./notice";

/** How long `1` waits for a second figure, in a grid that also has `12`. */
const SECOND_FIGURE_MS = 600;

/** `digit` counts from 1, and 0 erases. `isShifted` is for a key that was pressed with Shift. */
export type Writer = (cells: Cell[], digit: number, isShifted: boolean) => void;

let symbols: string[] = [];
let writer: Writer | undefined;
/** The start of a number that may yet go on. */
let waiting: { figures: string; finish: () => void; timer: number } | undefined;

/** Without a `newWriter`, the keypad is hidden. */
export function setKeypad(digits: string[], newWriter: Writer | undefined): void {
  writer = newWriter;
  byId("keypad").hidden = !writer;
  if (digits.join() === symbols.join()) return;
  symbols = digits;
  const keys = byId("digits");
  keys.style.setProperty("--keys", String(digits.length <= 10 ? digits.length : 8));
  fill(keys, ...digits.map((symbol, index) => button(symbol, () => press(index + 1))));
}

function press(digit: number): void {
  const cells = selection();
  if (cells.length > 0) writer?.(cells, digit, false);
  else showWarnings(["select a cell first"]);
}

function stopWaiting(): void {
  clearTimeout(waiting?.timer);
  waiting = undefined;
}

function finishWaiting(): void {
  waiting?.finish();
  stopWaiting();
}

/** Whether `key` is a digit or the start of one. */
function type(key: string, isShifted: boolean): boolean {
  const starting = (text: string): string[] => symbols.filter((symbol) => symbol.startsWith(text));
  if (waiting && starting(waiting.figures + key).length === 0) finishWaiting();
  const figures = (waiting?.figures ?? "") + key;
  const [cells, write, digit] = [selection(), writer, symbols.indexOf(figures) + 1];
  stopWaiting();
  if (digit === 0) return false;
  const finish = (): void => write?.(cells, digit, isShifted);
  if (starting(figures).length === 1) finish();
  else waiting = { figures, finish, timer: window.setTimeout(finishWaiting, SECOND_FIGURE_MS) };
  return true;
}

addEventListener("keydown", (event) => {
  const isElsewhere = takesText(event.target) || event.target instanceof HTMLSelectElement;
  if (!writer || isElsewhere || document.querySelector("dialog[open]")) return;
  if (event.ctrlKey || event.metaKey || event.altKey || event.key === "Shift") return;
  // Shift turns a figure into a sign, except on keyboards that need Shift for figures.
  const figure = event.shiftKey && !/\d/.test(event.key) ? /^Digit(\d)$/.exec(event.code)?.[1] : undefined;
  const key = figure ?? symbols.find((one) => one === event.key) ?? event.key.toUpperCase();
  if (selection().length === 0) return;
  if (!type(key, figure !== undefined || (event.shiftKey && /[A-Z]/.test(key)))) {
    if (!["BACKSPACE", "DELETE", "0", "."].includes(key)) return;
    press(0);
  }
  event.preventDefault();
  focusBoard();
});

addEventListener("pointerdown", finishWaiting);
byId("erase").onclick = () => press(0);
