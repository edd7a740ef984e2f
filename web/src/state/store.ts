/** The one state that all views share. Each change can be undone, and is kept in the address. */

import { Client } from "../engine/client";
import type { Description, Edit, Move, PuzzleDocument } from "../engine/protocol";
import { clearNotice, showError } from "../ui/notice";
import { addressOf, parseFragment, type Place, type State } from "./address";

export interface Shown extends State {
  description: Description;
  /** The puzzle alone. It stays the same object while only the title or the player's entries change. */
  bare: PuzzleDocument;
  canUndo: boolean;
  canRedo: boolean;
}

/** Whether the browser's Back button gets a step for a change. Null if the address has it already. */
type Entry = "pushState" | "replaceState" | null;

const EMPTY = parseFragment("");
const client = new Client();
const listeners: ((shown: Shown) => void)[] = [];
const past: PuzzleDocument[] = [];
const future: PuzzleDocument[] = [];
let state = EMPTY;
let bare = EMPTY.document;
/** The text field that made the last change. A run of its changes is undone as one. */
let typing: string | undefined;
let queue = Promise.resolve();

export function subscribe(listener: (shown: Shown) => void): void {
  listeners.push(listener);
}

export function currentDocument(): PuzzleDocument {
  return state.document;
}

/** Changes wait for each other, so that quick typing loses no digit. The result says whether it was made. */
function enqueue(change: () => Promise<void>): Promise<boolean> {
  const done = queue.then(change);
  queue = done.catch(showError);
  return done.then(
    () => true,
    () => false,
  );
}

/** The state changes only once the new document is known to be readable. `remember` gets the old one. */
async function commit(
  next: State,
  entry: Entry,
  remember: (old: PuzzleDocument) => void = rememberForUndo,
): Promise<void> {
  const description = await client.ask("describe", { document: next.document });
  const isSame = (Object.keys(EMPTY.document) as (keyof PuzzleDocument)[]).every(
    (key) => next.document[key] === state.document[key],
  );
  if (!isSame) remember(state.document);
  state = next;
  const { puzzle, symbols } = state.document;
  if (puzzle !== bare.puzzle || symbols !== bare.symbols) bare = { ...EMPTY.document, puzzle, symbols };
  const shown = { ...state, description, bare, canUndo: past.length > 0, canRedo: future.length > 0 };
  listeners.forEach((listener) => listener(shown));
  if (entry && addressOf(state) !== location.href) history[entry](null, "", addressOf(state));
}

function rememberForUndo(old: PuzzleDocument): void {
  past.push(old);
  future.length = 0;
  typing = undefined;
}

function change(
  next: (old: PuzzleDocument) => Promise<PuzzleDocument> | PuzzleDocument,
  entry: Entry,
): Promise<boolean> {
  return enqueue(async () => {
    clearNotice();
    await commit({ ...state, document: await next(state.document) }, entry);
  });
}

export function open(document: PuzzleDocument): Promise<boolean> {
  return change(() => document, "pushState");
}

export function edit(edit: Edit): Promise<boolean> {
  return change((document) => client.ask("edit", { document, edit }), "pushState");
}

export function play(move: Move): Promise<boolean> {
  return change((document) => client.ask("play", { document, move }), "replaceState");
}

export function setPlay(play: string): Promise<boolean> {
  return change((document) => ({ ...document, play }), "replaceState");
}

export function setText(field: "title" | "author" | "ruleset", text: string): void {
  void enqueue(() =>
    commit({ ...state, document: { ...state.document, [field]: text } }, "replaceState", (old) => {
      if (typing !== field) rememberForUndo(old);
      typing = field;
    }),
  );
}

export function go(place: Partial<Place>): void {
  void enqueue(() => commit({ ...state, ...place }, place.view ? "pushState" : "replaceState"));
}

function restore(from: PuzzleDocument[], to: PuzzleDocument[]): void {
  void enqueue(async () => {
    const document = from.pop();
    if (!document) return;
    clearNotice();
    typing = undefined;
    await commit({ ...state, document }, "pushState", (old) => to.push(old));
  });
}

export function undo(): void {
  restore(past, future);
}

export function redo(): void {
  restore(future, past);
}

/** Shows what the address holds, now and whenever it changes. If that is unreadable, the last state stays. */
export async function followAddress(): Promise<void> {
  addEventListener("popstate", () => {
    const next = parseFragment(location.hash);
    void enqueue(() => commit(next, null));
  });
  const load = (first: State): Promise<boolean> => enqueue(() => commit(first, null, () => undefined));
  if (!(await load(parseFragment(location.hash)))) await load(EMPTY);
}
