/** The page's state as the fragment of its address, which no server sees. The command reads such a link too. */

import type { PuzzleDocument } from "../engine/protocol";

export const VIEWS = ["solve", "set", "compare"] as const;
export const MODES = ["solution", "play", "explain"] as const;

/** Where the user is, as against what they have entered. */
export interface Place {
  view: (typeof VIEWS)[number];
  mode: (typeof MODES)[number];
  /** Those to compare, as `--strategy` takes them, with spaces between. */
  strategies: string;
}

export interface State extends Place {
  document: PuzzleDocument;
}

const DEFAULT_PLACE: Place = { view: "solve", mode: "solution", strategies: "backtrack propagate dlx simd" };

export function parseFragment(fragment: string): State {
  const fields = new URLSearchParams(fragment.replace(/^#/, ""));
  const field = (name: string): string => fields.get(name) ?? "";
  return {
    document: {
      puzzle: field("nonet"),
      symbols: field("symbols"),
      title: field("title"),
      author: field("author"),
      ruleset: field("ruleset"),
      play: field("play"),
    },
    view: VIEWS.find((view) => view === field("view")) ?? DEFAULT_PLACE.view,
    mode: MODES.find((mode) => mode === field("mode")) ?? DEFAULT_PLACE.mode,
    strategies: field("strategies") || DEFAULT_PLACE.strategies,
  };
}

export function addressOf({ document: { puzzle, ...rest }, ...place }: State): string {
  const entered = Object.entries({ nonet: puzzle, ...rest }).filter(([, value]) => value !== "");
  const chosen = Object.entries(place).filter(
    ([name, value]) => value !== DEFAULT_PLACE[name as keyof Place],
  );
  const address = new URL(location.href);
  address.hash = new URLSearchParams([...entered, ...chosen]).toString();
  return address.href;
}

/** A link to the puzzle alone, which opens it for playing. */
export function linkTo(document: PuzzleDocument): string {
  return addressOf({ ...DEFAULT_PLACE, mode: "play", document: { ...document, play: "" } });
}
