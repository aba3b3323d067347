import { defineConfig } from "@playwright/test";

export default defineConfig({
  timeout: 120_000,
  expect: { timeout: 30_000 },
  forbidOnly: true,
  maxFailures: 2,
  workers: 2,
  reporter: "list",
  fullyParallel: true,
  projects: [
    { name: "serve", testIgnore: ["site.spec.js", "offline.spec.js"] },
    { name: "site", testIgnore: ["serve.spec.js", "package.spec.js"] },
  ],
  use: {
    locale: "en-GB",
    viewport: { width: 1280, height: 800 },
    contextOptions: { reducedMotion: "reduce" },
    screenshot: "only-on-failure",
    serviceWorkers: "block",
    launchOptions: {
      executablePath: process.env.CHROMIUM,
      args: [
        "--disable-gpu",
        "--disable-quic",
        "--disable-background-networking",
        "--disable-component-update",
      ],
    },
  },
});
