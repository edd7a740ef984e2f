import { defineConfig } from "vite";

export default defineConfig({
  // Relative addresses let the site stand in any folder of its host.
  base: "./",
  // A missing file is then an error, as on a static host.
  appType: "mpa",
  build: { modulePreload: false },
  worker: { format: "es" },
});
