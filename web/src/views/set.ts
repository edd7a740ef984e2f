/** The Set view: after each change, the true candidates, the count, and any clues to blame. */

import type { Catalog, Count, Verdict } from "../engine/protocol";
import { edit, setText, type Shown } from "../state/store";
import { select, showBoard, showBoardSoon } from "../ui/board";
import { button, byId, counted, element, fill, label, removeButton, sentence } from "../ui/dom";
import { setKeypad } from "../ui/keypad";
import { Task } from "../ui/task";
import { isBroken, showHeadline, showVerdict } from "../ui/verdict";
import { startRuleForm } from "./rule-form";
import type { View } from "./view";

const TEXTS = ["title", "author", "ruleset"] as const;

const searching = new Task(byId("searching"), "Finding the candidates");
const counting = new Task(byId("counting"), "Counting");
const marksUnique = byId("mark-unique", "input");
let shown: Shown | undefined;
let verdict: Verdict | undefined;
let count: Count | undefined;

function search({ bare: document, description }: Shown): void {
  verdict = count = undefined;
  showBoardSoon(description.board);
  showStatus();
  const onVerdict = (update: Verdict): void => {
    verdict = update;
    if (update.board) showBoard(update.board);
    if (isBroken(update)) counting.cancel();
    showStatus();
    showParts();
  };
  const onCount = (update: Count): void => {
    count = update;
    showStatus();
  };
  const unique = marksUnique.checked;
  searching.start(async (client) =>
    onVerdict(await client.ask("candidates", { document, unique }, { onProgress: onVerdict })),
  );
  counting.start(async (client) => onCount(await client.ask("count", { document }, { onProgress: onCount })));
}

/** `6.671e21` as 6.671 × 10²¹. */
function amount(text: string): (Node | string)[] {
  const [figures = "", power] = text.split("e");
  return power ? [`${figures} × 10`, element("sup", {}, power)] : [Number(text).toLocaleString("en")];
}

function showStatus(): void {
  const place = byId("draft-status");
  const undecided = verdict?.undecided
    ? `${counted(verdict.undecided, "faint candidate")} still undecided`
    : "";
  if (verdict && (isBroken(verdict) || verdict.status === "solved")) showVerdict(place, verdict);
  else if (count?.interval) {
    const [low, high] = count.interval;
    showHeadline(
      place,
      "multiple",
      element("span", {}, "About ", ...amount(count.count), " solutions"),
      undecided,
    );
    place.append(element("p", {}, "95% interval: ", ...amount(low), " to ", ...amount(high)));
  } else if (count) {
    const solutions = Number(count.count);
    if (solutions > 1) showHeadline(place, "multiple", counted(solutions, "solution"), undecided);
    else showVerdict(place, { status: solutions === 1 ? "solved" : "unsolvable" });
  } else if (verdict && verdict.status !== "timeout") showVerdict(place, verdict);
  else showHeadline(place, "", "Searching…", undecided);
}

function showParts(): void {
  const items = (shown?.description.parts ?? []).map(({ name, cells, remove }) => {
    const isBlamed = verdict?.blamed?.includes(name);
    return element(
      "li",
      { className: isBlamed ? "blamed" : "" },
      button(sentence(name).slice(0, -1), () => select(cells), "plain"),
      isBlamed && element("span", { className: "badge" }, "to blame"),
      removeButton(name, () => edit(remove).then(() => byId("parts-card").focus())),
    );
  });
  fill(byId("parts"), ...items);
}

function textField(name: (typeof TEXTS)[number]): HTMLInputElement | HTMLTextAreaElement {
  return name === "ruleset" ? byId("field-ruleset", "textarea") : byId(`field-${name}`, "input");
}

function showSwitches(): void {
  for (const box of byId("grid-rules").querySelectorAll("input")) {
    box.checked = shown?.description.gridRules.includes(box.name) ?? false;
  }
}

export function startSet(catalog: Catalog): View {
  startRuleForm(catalog.constraints);
  const switches = catalog.gridRules.map(({ name, meaning }) => {
    const box = element("input", { type: "checkbox", name });
    box.onchange = () => edit({ edit: "setRule", rule: name, holds: box.checked }).then(showSwitches);
    return element("label", { className: "chip", title: meaning }, box, label(name));
  });
  fill(byId("grid-rules"), ...switches);
  for (const name of TEXTS) textField(name).oninput = () => setText(name, textField(name).value);
  marksUnique.onchange = () => shown && search(shown);

  return {
    show(now) {
      const isNew = now.bare !== shown?.bare;
      shown = now;
      setKeypad(now.description.digits, (cells, digit) => void edit({ edit: "give", cells, digit }));
      // The field that is being typed in may be ahead of the state.
      for (const name of TEXTS.filter((one) => textField(one) !== document.activeElement)) {
        textField(name).value = now.document[name];
      }
      if (!isNew) return;
      search(now);
      showParts();
      showSwitches();
    },

    hide() {
      shown = undefined;
      searching.cancel();
      counting.cancel();
    },
  };
}
