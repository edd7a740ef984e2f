/** Small helpers for the page's elements. Text only ever becomes text nodes. */

type Child = Node | string | false | null | undefined;
type Tag = keyof HTMLElementTagNameMap;

export function element<T extends Tag>(
  tag: T,
  properties: Partial<HTMLElementTagNameMap[T]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[T] {
  const made = Object.assign(document.createElement(tag), properties);
  return children.length > 0 ? fill(made, ...children) : made;
}

/** Replaces all that `parent` holds. */
export function fill<E extends Element>(parent: E, ...children: Child[]): E {
  parent.replaceChildren(...children.filter((child) => typeof child === "string" || child instanceof Node));
  return parent;
}

export function byId(id: string): HTMLElement;
export function byId<T extends Tag>(id: string, tag: T): HTMLElementTagNameMap[T];
export function byId(id: string, tag?: Tag): HTMLElement {
  const found = document.getElementById(id);
  if (!found || (tag && found.localName !== tag))
    throw new Error(`the page has no ${tag ?? "element"} #${id}`);
  return found;
}

export function button(text: string, onclick: () => unknown, className = ""): HTMLButtonElement {
  return element("button", { type: "button", className, onclick }, text);
}

export function removeButton(what: string, onclick: () => unknown): HTMLButtonElement {
  return Object.assign(button("×", onclick, "remove"), { ariaLabel: `Remove ${what}`, title: "Remove" });
}

export function option(value: string, text = label(value)): HTMLOptionElement {
  return element("option", { value }, text);
}

/** Whether keys and pastes that are aimed at `target` belong to a form's field. */
export function takesText(target: EventTarget | null): boolean {
  return (
    target instanceof Element &&
    target.matches("textarea, input:not([type=checkbox], [type=radio], [type=range])")
  );
}

/** `little-killer` as `Little killer`. */
export function label(name: string): string {
  return name === "xv" ? "XV" : name.charAt(0).toUpperCase() + name.slice(1).replaceAll("-", " ");
}

/** The module's messages start in lower case and have no full stop, as in a terminal. */
export function sentence(text: string): string {
  const start = /^[a-z]+[ ,]/.test(text) ? text.charAt(0).toUpperCase() + text.slice(1) : text;
  return /[.!?]$/.test(text) ? start : `${start}.`;
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}
