/** The one place for messages that belong to no panel. */

import { Stopped } from "../engine/client";
import { byId, element, fill, removeButton, sentence } from "./dom";

const notice = byId("notice");

export function messageOf(error: unknown): string {
  return sentence(error instanceof Error ? error.message : String(error));
}

function show(className: string, lines: string[]): void {
  const text = element("div", {}, ...lines.map((line) => element("p", {}, line)));
  fill(notice, element("div", { className }, text, removeButton("this message", clearNotice)));
}

export function showError(error: unknown): void {
  if (!(error instanceof Stopped)) show("error", [messageOf(error)]);
}

export function showWarnings(warnings: string[]): void {
  if (warnings.length > 0) show("warning", warnings.map(sentence));
}

export function clearNotice(): void {
  fill(notice);
}
