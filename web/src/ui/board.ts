/** The main grid. The module draws it; this keeps the selection, and follows the pointer and the arrow keys. */

import type { Cell, Svg } from "../engine/protocol";
import { byId } from "./dom";

/** How long the last drawing may stay while a search is about to replace it. */
const GRACE_MS = 90;
/** A drag takes a cell only this near its middle, as a share of its side, so that it can pass corners. */
const REACH = 0.45;
const ARROWS: Partial<Record<string, [x: number, y: number]>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

const grid = byId("board");
const addsToSelection = byId("select-several", "button");
let cells = new Map<Cell, SVGRectElement>();
/** In the order in which they were selected, which is that of a line. */
let selected: Cell[] = [];
let cursor: Cell | undefined;
let drawn: Svg | undefined;
let pending: number | undefined;

export function selection(): Cell[] {
  return [...selected];
}

export function select(names: Cell[], newCursor = names.at(-1) ?? cursor): void {
  selected = [...new Set(names)].filter((name) => cells.has(name));
  cursor = newCursor !== undefined && cells.has(newCursor) ? newCursor : undefined;
  const chosen = new Set(selected);
  for (const [name, cell] of cells) {
    cell.setAttribute("aria-selected", String(chosen.has(name)));
    cell.id = `cell-${name}`;
    cell.classList.toggle("cursor", name === cursor);
  }
  if (cursor) grid.setAttribute("aria-activedescendant", `cell-${cursor}`);
  else grid.removeAttribute("aria-activedescendant");
  byId("selection").textContent = selected.join(" ");
}

export function focusBoard(): void {
  grid.focus({ preventScroll: true });
}

export function showBoard(svg: Svg): void {
  clearTimeout(pending);
  if (svg === drawn) return;
  grid.innerHTML = drawn = svg;
  const all = [...grid.querySelectorAll<SVGRectElement>("[data-cell]")];
  cells = new Map(all.map((cell) => [cell.dataset.cell ?? "", cell]));
  grid.role = cells.size > 0 ? "grid" : "img";
  select(selected, cursor);
}

/** Shows `svg` unless something better comes at once. */
export function showBoardSoon(svg: Svg): void {
  clearTimeout(pending);
  if (drawn === undefined) showBoard(svg);
  else pending = window.setTimeout(() => showBoard(svg), GRACE_MS);
}

function toggle(name: Cell): void {
  select(selected.includes(name) ? selected.filter((other) => other !== name) : [...selected, name], name);
}

function cellAt({ clientX, clientY }: PointerEvent, reach: number): Cell | undefined {
  const cell = document.elementFromPoint(clientX, clientY);
  if (!(cell instanceof SVGRectElement)) return undefined;
  const { x, y, width } = cell.getBoundingClientRect();
  const distance = Math.hypot(clientX - x - width / 2, clientY - y - width / 2);
  return distance <= reach * width ? cell.dataset.cell : undefined;
}

/** The nearest cell in a direction, across any gap between overlapping grids. */
function neighbour(from: SVGRectElement, [right, down]: [number, number]): Cell | undefined {
  let [nearest, least]: [Cell | undefined, number] = [undefined, Infinity];
  for (const [name, cell] of cells) {
    const [x, y] = [cell.x.baseVal.value - from.x.baseVal.value, cell.y.baseVal.value - from.y.baseVal.value];
    const distance = x * right + y * down;
    if (x * down + y * right === 0 && distance > 0 && distance < least) [nearest, least] = [name, distance];
  }
  return nearest;
}

grid.onpointerdown = (event) => {
  const name = cellAt(event, 1);
  if (!name || event.button !== 0 || !event.isPrimary) return;
  grid.setPointerCapture(event.pointerId);
  const adds = event.shiftKey || event.ctrlKey || event.metaKey || addsToSelection.ariaPressed === "true";
  if (adds) toggle(name);
  else select([name]);
};

grid.onpointermove = (event) => {
  const name = grid.hasPointerCapture(event.pointerId) ? cellAt(event, REACH) : undefined;
  if (!name || name === cursor) return;
  // Going back along a line shortens it.
  select(name === selected.at(-2) ? selected.slice(0, -1) : [...selected, name], name);
};

grid.addEventListener("keydown", (event) => {
  const [direction, from] = [ARROWS[event.key], cells.get(cursor ?? "")];
  if (direction && !event.altKey) {
    const name = from ? (neighbour(from, direction) ?? cursor) : cells.keys().next().value;
    if (!name) return;
    if (event.ctrlKey || event.metaKey) select(selected, name);
    else select(event.shiftKey ? [...selected, name] : [name], name);
  } else if (event.key === " " && cursor) toggle(cursor);
  else if (event.key === "Escape") select([]);
  else return;
  event.preventDefault();
});

grid.onfocus = () => {
  if (!cursor && grid.matches(":focus-visible")) select([...cells.keys()].slice(0, 1));
};

addsToSelection.onclick = () => {
  addsToSelection.ariaPressed = String(addsToSelection.ariaPressed !== "true");
};
