/** New puzzles: a blank grid of any size or shape, or one from the generator. */

import type { Client } from "../engine/client";
import type { Catalog, PuzzleDocument } from "../engine/protocol";
import { open } from "../state/store";
import { button, byId, fill, label, option } from "../ui/dom";
import { Task } from "../ui/task";
import { leaveCollection } from "./open";

const SIDES = ["4", "6", "8", "9", "12", "16", "25"];

/** Returns what makes a puzzle for a dialog. The work ends if the dialog is closed. */
function maker(name: string, doing: string): (make: (client: Client) => Promise<PuzzleDocument>) => void {
  const [dialog, task] = [byId(`${name}-dialog`, "dialog"), new Task(byId(`${name}-task`), doing)];
  dialog.onclose = () => task.cancel();
  return (make) =>
    task.start(async (client) => {
      await open(await make(client));
      leaveCollection();
      dialog.close();
    });
}

export function startCreating({ shapes, levels, symmetries, gridRules }: Catalog): void {
  const grids = [
    ...SIDES.map((side) => [side, `${side}×${side}`] as const),
    ...shapes.map((name) => [name, label(name)] as const),
  ];

  const makeBlank = maker("new", "Making the grid");
  const blank = (grid: string): void => makeBlank((client) => client.ask("blank", { grid }));
  fill(byId("new-grids"), ...grids.map(([grid, text]) => button(text, () => blank(grid), "chip")));
  byId("new-form", "form").onsubmit = (event) => {
    event.preventDefault();
    blank(byId("new-size", "input").value);
  };

  const choice = (name: string): HTMLSelectElement => byId(`generate-${name}`, "select");
  fill(choice("grid"), ...grids.map(([grid, text]) => option(grid, text))).value = "9";
  choice("level").append(...levels.map((level) => option(level)));
  choice("rule").append(...gridRules.map(({ name }) => option(name)));
  fill(choice("symmetry"), ...symmetries.map((name) => option(name)));
  const generate = maker("generate", "Generating");
  byId("generate-form", "form").onsubmit = (event) => {
    event.preventDefault();
    const seed = byId("generate-seed", "input");
    const options = {
      grid: choice("grid").value,
      rules: [choice("rule").value].filter(Boolean),
      rating: choice("level").value || null,
      symmetry: choice("symmetry").value,
      killer: choice("kind").value === "killer",
      jigsaw: choice("kind").value === "jigsaw",
      seed: seed.value ? seed.valueAsNumber : Math.floor(Math.random() * 2 ** 32),
    };
    generate((client) => client.ask("generate", options));
  };
}
