/** A puzzle's number of solutions, as a headline. */

import type { Verdict } from "../engine/protocol";
import { element, fill, label, sentence } from "./dom";

const HEADLINES: Partial<Record<string, string>> = {
  solved: "One solution",
  multiple: "Several solutions",
  unsolvable: "No solution",
  invalid: "No solution",
};

export function isBroken({ status }: Verdict): boolean {
  return status === "unsolvable" || status === "invalid";
}

/** Fills `place` with a headline and its reason. `status` picks the colour. */
export function showHeadline(
  place: HTMLElement,
  status: string,
  headline: Node | string,
  reason?: string | null,
): void {
  place.dataset.status = status;
  fill(place, element("h2", {}, headline), !!reason && element("p", {}, sentence(reason)));
}

export function showVerdict(place: HTMLElement, { status, why, cause }: Verdict): void {
  showHeadline(place, status, HEADLINES[status] ?? label(status), why ?? cause);
}
