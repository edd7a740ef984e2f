import { defineConfig } from "@playwright/test";

// The site must work from any folder of its host.
const FOLDER = "/any/folder/";
const PORT = 4183;

export default defineConfig({
  testDir: "tests",
  forbidOnly: true,
  fullyParallel: true,
  timeout: 120_000,
  expect: { timeout: 30_000 },
  use: {
    baseURL: `http://localhost:${PORT}${FOLDER}`,
    // Without this variable it is the Chromium of `npx playwright install`.
    launchOptions: { executablePath: process.env.CHROMIUM },
  },
  webServer: { command: `vite preview --port ${PORT} --strictPort --base ${FOLDER}`, port: PORT },
});
