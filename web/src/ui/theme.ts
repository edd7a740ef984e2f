/** Light or dark: as the system has it, until the user chooses. */

import { byId } from "./dom";

const KEY = "nonet-theme";

/** A browser that blocks cookies throws on any use of the storage. The choice then lasts until a reload. */
function withStorage(use: (storage: Storage) => void): void {
  try {
    use(localStorage);
  } catch {
    return;
  }
}

export function startTheme(): void {
  const { dataset } = document.documentElement;
  withStorage((storage) => (dataset.theme = storage.getItem(KEY) ?? ""));
  byId("theme").onclick = () => {
    const isDark = dataset.theme
      ? dataset.theme === "dark"
      : matchMedia("(prefers-color-scheme: dark)").matches;
    const theme = (dataset.theme = isDark ? "light" : "dark");
    withStorage((storage) => storage.setItem(KEY, theme));
  };
}
