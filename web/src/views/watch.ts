/** Several searches of one puzzle, played side by side. */

import type { PuzzleDocument, TraceFrame, TracePlan } from "../engine/protocol";
import { byId, element, fill, option, sentence } from "../ui/dom";
import { Task } from "../ui/task";

const ENDINGS: Partial<Record<string, string>> = {
  solved: "Solved",
  multiple: "Several solutions",
  unsolvable: "No solution",
  limit: "Out of steps",
};
const COUNTERS = { step: "Steps", guesses: "Guesses", deadEnds: "Dead ends", depth: "Depth" } as const;

const tracing = new Task(byId("tracing"), "Tracing", true);
const slider = byId("watch-slider", "input");
const speed = byId("watch-speed", "select");
const mostSteps = byId("watch-steps", "select");
const question = byId("watch-limit", "select");
const playButton = byId("watch-play", "button");
let plan: TracePlan | undefined;
let panels: ((frame: TraceFrame | { cause: string }) => void)[] = [];
/** The step to show. It has a fraction while it plays. */
let position = 0;
let animation: number | undefined;

/** Adds a strategy's panel to the page, and returns what draws a frame in it. */
function addPanel(name: string): (typeof panels)[number] {
  const ending = element("span", { className: "badge" });
  const board = element("div", { className: "board", role: "img", ariaLabel: `The grid of ${name}` });
  const depths = element("div", { className: "profile", title: "The depth of the search, step by step" });
  const [words, counters] = [element("p", { className: "words" }), element("dl", { className: "figures" })];
  byId("searches").append(
    element(
      "section",
      { className: "card search" },
      element("h3", {}, name, ending),
      board,
      depths,
      counters,
      words,
    ),
  );
  let last: TraceFrame | undefined;
  return (frame) => {
    if ("cause" in frame) return void fill(words, sentence(frame.cause));
    if (!last) depths.innerHTML = frame.depths;
    depths.style.setProperty("--done", String(frame.step / Math.max(1, Number(slider.max))));
    if (frame.step === last?.step) return;
    last = frame;
    board.innerHTML = frame.board;
    words.textContent = frame.words;
    const isOver = frame.step === frame.steps;
    ending.textContent = isOver ? (ENDINGS[frame.status] ?? frame.status) : "";
    ending.dataset.status = frame.status;
    const counter = ([key, title]: [string, string]): HTMLElement =>
      element(
        "div",
        {},
        element("dt", {}, title),
        element("dd", {}, frame[key as keyof typeof COUNTERS].toLocaleString("en")),
      );
    fill(counters, ...Object.entries(COUNTERS).map(counter));
  };
}

/** A new request would end the worker that remembers the steps, so the running one catches up instead. */
function goTo(step: number): void {
  const asked = plan;
  position = Math.max(0, Math.min(step, Number(slider.max)));
  slider.value = String(Math.floor(position));
  if (!asked || tracing.isRunning) return;
  tracing.start(async (client) => {
    for (let drawn = -1; drawn !== Math.floor(position);) {
      drawn = Math.floor(position);
      const frames = await client.ask("trace", { plan: asked, step: drawn }).catch((error: unknown) => {
        pause();
        throw error;
      });
      slider.max = String(Math.max(0, ...frames.map((frame) => ("steps" in frame ? frame.steps : 0))));
      byId("watch-controls", "fieldset").disabled = false;
      frames.forEach((frame, index) => panels[index]?.(frame));
    }
  });
}

function pause(): void {
  if (animation !== undefined) cancelAnimationFrame(animation);
  animation = undefined;
  playButton.textContent = "Play";
}

function play(): void {
  if (position >= Number(slider.max)) goTo(0);
  playButton.textContent = "Pause";
  let before = performance.now();
  const advance = (): void => {
    const now = performance.now();
    // A tab in the background gets no frames, and should not leap ahead when it returns.
    const step = position + (Number(speed.value) * Math.min(now - before, 100)) / 1000;
    before = now;
    if (Math.floor(step) > Math.floor(position)) goTo(step);
    else position = step;
    if (position < Number(slider.max)) animation = requestAnimationFrame(advance);
    else pause();
  };
  animation = requestAnimationFrame(advance);
}

function stepTo(step: number): void {
  pause();
  goTo(step);
}

export function setMostSteps(usual: number): void {
  fill(
    mostSteps,
    ...[1, 10, 100].map((factor) => option(String(usual * factor), (usual * factor).toLocaleString("en"))),
  );
}

export function watch(document: PuzzleDocument, strategies: string[]): void {
  const next = { document, strategies, limit: Number(question.value), maxSteps: Number(mostSteps.value) };
  if (JSON.stringify(next) === JSON.stringify(plan)) return;
  stopWatching();
  plan = next;
  byId("watch-controls", "fieldset").disabled = true;
  fill(byId("searches"));
  panels = strategies.map(addPanel);
  goTo(0);
}

export function stopWatching(): void {
  plan = undefined;
  pause();
  tracing.cancel();
}

playButton.onclick = () => (animation === undefined ? play() : pause());
slider.oninput = () => stepTo(slider.valueAsNumber);
byId("watch-back").onclick = () => stepTo(Math.floor(position) - 1);
byId("watch-next").onclick = () => stepTo(Math.floor(position) + 1);
mostSteps.onchange = question.onchange = () => plan && watch(plan.document, plan.strategies);
