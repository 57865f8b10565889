import { defineConfig } from "@playwright/test";

const site = { testDir: "tests/site" };
const touch = { isMobile: true, hasTouch: true };

export default defineConfig({
  fullyParallel: true,
  workers: 2,
  timeout: 60_000,
  expect: { timeout: 15_000 },
  reporter: "list",
  use: {
    // `testing.sh` sets this. Without it, Playwright runs the Chromium that it installed itself.
    launchOptions: {
      executablePath: process.env.CHROMIUM,
      args: ["--disable-gpu", "--disable-quic"],
    },
    serviceWorkers: "block",
  },
  // A test of the site runs on a phone and a desktop, or where its tag says. `@turned` is a phone
  // held either way.
  projects: [
    { name: "package", testDir: "tests/package" },
    {
      name: "phone",
      ...site,
      grepInvert: /@desktop|@landscape/,
      use: { viewport: { width: 360, height: 640 }, ...touch },
    },
    {
      name: "landscape",
      ...site,
      grep: /@landscape|@turned/,
      use: { viewport: { width: 640, height: 360 }, ...touch },
    },
    {
      name: "desktop",
      ...site,
      grepInvert: /@phone|@landscape|@turned/,
      use: { viewport: { width: 1280, height: 800 } },
    },
    { name: "firefox", testDir: "tests/firefox" },
  ],
});
