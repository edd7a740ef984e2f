/** Opening puzzles: pasted, dropped, from a file or from the examples, and going through a collection. */

import variantsAddress from "../../examples.jsonl?url&no-inline";
import type { Catalog, Input } from "../engine/protocol";
import { fetchDataset, fetchOwn } from "../files";
import { parseFragment } from "../state/address";
import { open } from "../state/store";
import { byId, element, fill, label, takesText } from "../ui/dom";
import { showError, showWarnings } from "../ui/notice";
import { Task } from "../ui/task";

/** A file, which may hold many puzzles. */
interface Source {
  input: Input;
  file: Blob | Promise<Blob>;
  /** Each puzzle's title, where the file has none. */
  credits?: string[];
}

const reading = new Task(byId("reading"), "Reading");
const place = byId("collection-place", "input");
let collection: Source | undefined;

function read(source: Source, index = 0): void {
  document.querySelector<HTMLDialogElement>("dialog[open]")?.close();
  reading.start(async (client) => {
    const { input, file, credits } = source;
    const answer = await client.ask("read", { input, index }, { file }).catch(showError);
    if (!answer) return;
    const { document, cause, count, warnings } = answer;
    // An unreadable puzzle changes nothing, but the user can go on to the next of its file.
    if (document) await open({ ...document, title: credits?.[index] ?? document.title });
    if (document ?? count > 1) showCollection(count > 1 ? source : undefined, index, count);
    if (cause) showError(cause);
    else showWarnings(warnings);
  });
}

function showCollection(source?: Source, index = 0, count = 0): void {
  collection = source;
  byId("collection").hidden = !source;
  byId("collection-name").textContent = source?.input.name ?? "";
  byId("collection-count").textContent = `of ${count.toLocaleString("en")}`;
  Object.assign(place, { max: count, value: index + 1 });
}

/** For a puzzle that comes from no file. */
export function leaveCollection(): void {
  reading.cancel();
  showCollection();
}

function turnTo(number: number): void {
  const count = Number(place.max);
  if (collection && Number.isInteger(number)) read(collection, (((number - 1) % count) + count) % count);
}

function readText(text: string, input: Omit<Input, "name"> = {}): void {
  // A link to this page also holds a player's entries, which the readers have no place for.
  const fragment = /^\s*\S*(#nonet=\S+)\s*$/.exec(text)?.[1];
  if (!fragment) return read({ input: { ...input, name: "Pasted text" }, file: new Blob([text]) });
  byId("open-dialog", "dialog").close();
  void open(parseFragment(fragment).document).then((isOpen) => isOpen && leaveCollection());
}

/** What was pasted or dropped. */
function receive(event: Event, data: DataTransfer | null): void {
  const [file, text] = [data?.files[0], data?.getData("text")];
  if (takesText(event.target) && !file) return;
  event.preventDefault();
  if (file) read({ input: { name: file.name }, file });
  else if (text) readText(text);
}

function dialogInput(): Omit<Input, "name"> {
  return {
    symbols: byId("open-symbols", "input").value,
    column: byId("open-column", "input").value,
    member: byId("open-member", "input").value,
    ignoreUnknown: byId("open-ignore", "input").checked,
  };
}

export function startOpening(catalog: Catalog): void {
  addEventListener("paste", (event) => receive(event, event.clipboardData));
  addEventListener("drop", (event) => receive(event, event.dataTransfer));
  addEventListener("dragover", (event) => event.preventDefault());

  byId("open-form", "form").onsubmit = (event) => {
    event.preventDefault();
    readText(byId("open-text", "textarea").value, dialogInput());
  };
  const picker = byId("open-file", "input");
  picker.onchange = () => {
    const file = picker.files?.[0];
    if (file) read({ input: { ...dialogInput(), name: file.name }, file });
    picker.value = "";
  };

  place.onchange = () => turnTo(place.valueAsNumber);
  byId("collection-back").onclick = () => turnTo(place.valueAsNumber - 1);
  byId("collection-next").onclick = () => turnTo(place.valueAsNumber + 1);

  const example = (
    name: string,
    description: string,
    file: () => Promise<Blob>,
    credits?: string[],
  ): HTMLElement =>
    element(
      "button",
      { type: "button", onclick: () => read({ input: { name }, file: file(), credits }) },
      element("strong", {}, label(name)),
      element("span", { className: "muted" }, description),
    );
  fill(
    byId("examples"),
    example("variants", "thermometers, arrows, dots and lines", () => fetchOwn(variantsAddress)),
    ...catalog.datasets.map(({ name, description, credits }) =>
      example(name, description, () => fetchDataset(name), credits),
    ),
  );
}
