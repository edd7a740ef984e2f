/** The form that adds a rule on the selected cells. The module says which fields each rule has. */

import type { RuleForm } from "../engine/protocol";
import { edit } from "../state/store";
import { focusBoard, select, selection } from "../ui/board";
import { button, byId, element, fill, label, option } from "../ui/dom";

/** These get a button of their own, beside the list of all. */
const COMMON = ["cage", "thermometer", "arrow", "whisper", "renban", "white-dot", "black-dot", "xv"];

const form = byId("rule-form", "form");
const kind = byId("rule-kind", "select");

function field({ name, input, example, isOptional }: RuleForm["fields"][number]): HTMLElement {
  if (input === "flag") {
    return element(
      "label",
      { className: "check" },
      element("input", { type: "checkbox", name }),
      label(name),
    );
  }
  const box = element("input", {
    name,
    autocomplete: "off",
    placeholder: example || (isOptional ? "optional" : ""),
  });
  if (input === "number") box.inputMode = "numeric";
  const labelled = element("label", { className: "field" }, label(name), box);
  if (input !== "cells") return labelled;
  const between = (): string => (box.value.trim() && example.includes(";") ? `${box.value}; ` : "");
  const take = button("Take selection", () => (box.value = between() + selection().join(" ")), "small");
  return element("div", { className: "row" }, labelled, take);
}

function choose(rule: RuleForm | undefined): void {
  if (!rule) return;
  kind.value = rule.name;
  byId("rule-meaning").textContent = rule.meaning;
  byId("rule-add").textContent = `Add ${rule.name === "xv" ? "XV" : label(rule.name).toLowerCase()}`;
  const ofCells = rule.fields.filter(({ input }) => input === "cells");
  fill(byId("rule-fields"), ...rule.fields.filter((one) => !ofCells.includes(one)).map(field));
  fill(byId("rule-cells"), ...ofCells.map(field));
  byId("rule-more").hidden = ofCells.length === 0;
  for (const one of byId("rule-common").querySelectorAll("button"))
    one.ariaPressed = String(one.value === rule.name);
}

async function add(): Promise<void> {
  const boxes = [...form.querySelectorAll("input")];
  const valueOf = (box: HTMLInputElement): string =>
    box.type === "checkbox" ? String(box.checked) : box.value;
  const fields = Object.fromEntries(boxes.map((box) => [box.name, valueOf(box)]));
  const cells = selection();
  if (!(await edit({ edit: "add", kind: kind.value, cells, fields }))) return;
  boxes.filter((box) => box.type !== "checkbox").forEach((box) => (box.value = ""));
  if (selection().join() === cells.join()) select([]);
  focusBoard();
}

export function startRuleForm(rules: RuleForm[]): void {
  const chooseNamed = (name: string): void => choose(rules.find((rule) => rule.name === name));
  const names = rules.map(({ name }) => name).sort();
  fill(kind, ...names.map((name) => option(name)));
  const common = COMMON.map((value) =>
    Object.assign(
      button(label(value), () => chooseNamed(value), "chip"),
      { value },
    ),
  );
  fill(byId("rule-common"), ...common);
  kind.onchange = () => chooseNamed(kind.value);
  form.onsubmit = (event) => {
    event.preventDefault();
    void add();
  };
  // From the grid, Enter goes to the rule's number if it has one, and otherwise adds the rule.
  byId("board").addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !form.checkVisibility()) return;
    event.preventDefault();
    const first = byId("rule-fields").querySelector("input");
    if (first) first.focus();
    else form.requestSubmit();
  });
  choose(rules[0]);
}
