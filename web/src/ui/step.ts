/** One step of a hint or an explanation, in words. */

import type { Step } from "../engine/protocol";
import { element, sentence } from "./dom";

export function stepInWords({ technique, rating, action, reason, notation }: Step): HTMLElement {
  return element(
    "div",
    { className: "step" },
    element("h3", {}, technique, rating !== undefined && element("span", { className: "badge" }, rating)),
    element("p", { className: "action" }, sentence(action)),
    element("p", { className: "reason" }, reason),
    !!notation && element("p", { className: "notation" }, notation),
  );
}
