/** The benchmark, on an embedded dataset or the user's own file. */

import type { Catalog, Timings } from "../engine/protocol";
import { download, fetchDataset, svgAddress } from "../files";
import { button, byId, element, fill, option, sentence } from "../ui/dom";
import { Task } from "../ui/task";

const timing = new Task(byId("timing"), "Timing");
const dataset = byId("time-dataset", "select");
const picker = byId("time-file", "input");
/** The choice that stands for the user's file. No dataset has its value. */
const own = option("", "");
let strategies: string[] = [];

function showTimings({ tables, chart, csv, warnings }: Timings): void {
  const figure =
    chart &&
    element(
      "figure",
      {},
      element("img", { src: svgAddress(chart.svg), alt: "A chart of the table's puzzles a second" }),
      element("figcaption", { className: "muted" }, chart.caption),
    );
  fill(
    byId("timings"),
    ...warnings.map((warning) => element("p", { className: "warning" }, sentence(warning))),
    element("div", { innerHTML: tables }),
    figure,
    button("Download CSV", () => download("summary.csv", new Blob([csv], { type: "text/csv" }))),
  );
}

export function timeThese(specs: string[]): void {
  strategies = specs;
}

export function startTiming(catalog: Catalog): void {
  fill(dataset, ...catalog.datasets.map(({ name, description }) => option(name, `${name}: ${description}`)));
  dataset.value = "hard";
  picker.onchange = () => {
    own.textContent = picker.files?.[0]?.name ?? "";
    if (own.textContent) dataset.prepend(own);
    else own.remove();
    own.selected = true;
  };
  byId("time-form", "form").onsubmit = (event) => {
    event.preventDefault();
    const chosen = own.selected ? picker.files?.[0] : undefined;
    const options = {
      input: { name: chosen?.name ?? dataset.value },
      strategies,
      limit: Number(byId("time-limit", "select").value),
      maxTimeMs: Number(byId("time-most", "select").value),
    };
    fill(byId("timings"));
    timing.start(async (client) => {
      const file = chosen ?? fetchDataset(options.input.name);
      const onProgress = (update: { strategy: string; done: number; steps: number }): void =>
        timing.report(update.done / update.steps, `Timing ${update.strategy}`);
      showTimings(await client.ask("bench", options, { file, onProgress }));
    });
  };
}
