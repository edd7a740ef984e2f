/** The Compare view: choosing strategies and their options, for watching and for timing. */

import type { Catalog, Strategy } from "../engine/protocol";
import { go, type Shown } from "../state/store";
import { byId, element, fill, option, removeButton } from "../ui/dom";
import { Task } from "../ui/task";
import { startTiming, timeThese } from "./timing";
import type { View } from "./view";
import { setMostSteps, stopWatching, watch } from "./watch";

const loading = new Task(byId("loading-strategies"), "Loading the strategies");
const adder = byId("add-strategy", "select");
let known: Strategy[] | undefined;
let shown: Shown | undefined;
/** What the list on the page stands for. It is left alone while that holds, so that it keeps the focus. */
let listed = "";

function nameIn(spec: string): string {
  return spec.split(":")[0] ?? "";
}

/** Reads the list on the page. */
function chosen(): string[] {
  return [...byId("strategies").querySelectorAll("li")].map((item) => {
    const options = [...item.querySelectorAll("select")].filter((one) => one.value);
    return [item.dataset.name, ...options.map((one) => `${one.name}=${one.value}`)].join(":");
  });
}

function publish(): void {
  listed = chosen().join(" ");
  for (const one of byId("strategies").querySelectorAll("button")) one.disabled = chosen().length < 2;
  go({ strategies: listed });
}

function entry(spec: string): HTMLElement | undefined {
  const strategy = known?.find(({ name }) => name === nameIn(spec));
  if (!strategy) return undefined;
  const choices = strategy.options.map(({ key, values, help }) => {
    const choice = element("select", { name: key, onchange: publish }, option("", "default"));
    choice.append(...values.map((value) => option(value, value)));
    choice.value = values.find((value) => spec.split(":").includes(`${key}=${value}`)) ?? "";
    return element("label", { className: "field", title: help }, key, choice);
  });
  const remove = (): void => {
    item.remove();
    adder.focus();
    publish();
  };
  const item = element(
    "li",
    { className: "card" },
    element("h3", {}, strategy.name, removeButton(strategy.name, remove)),
    element("p", { className: "muted" }, strategy.summary),
    element("div", { className: "row" }, ...choices),
  );
  item.dataset.name = strategy.name;
  return item;
}

function show(): void {
  if (!shown || !known) return;
  if (shown.strategies !== listed) fill(byId("strategies"), ...shown.strategies.split(" ").map(entry));
  listed = shown.strategies;
  const specs = [...new Set(chosen())];
  const isTraced = (spec: string): boolean =>
    known?.some((one) => one.name === nameIn(spec) && one.reportsSteps) ?? false;
  const others = specs.filter((spec) => !isTraced(spec));
  byId("untraced").textContent =
    others.length > 0 ? `Timed only, since no steps are reported: ${others.join(", ")}.` : "";
  byId("watch-blank").hidden = !shown.description.isBlank;
  watch(shown.bare, specs.filter(isTraced));
  timeThese(specs);
}

adder.onchange = () => {
  byId("strategies").append(entry(adder.value) ?? "");
  adder.value = "";
  publish();
};

export function startCompare(catalog: Catalog): View {
  startTiming(catalog);
  return {
    show(now) {
      shown = now;
      show();
      if (known || loading.isRunning) return;
      loading.start(async (client) => {
        const { strategies, vectorLevel, maxSteps } = await client.ask("strategies", {});
        known = strategies;
        adder.append(...strategies.map(({ name }) => option(name, name)));
        byId("vectors").hidden = vectorLevel !== "wasm";
        setMostSteps(maxSteps);
        show();
      });
    },

    hide() {
      shown = undefined;
      stopWatching();
    },
  };
}
