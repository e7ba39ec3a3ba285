import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";
import { kit, trimmedAutobahn } from "./kit.config.ts";

const server = process.env.HEXZONES_URL ?? "http://127.0.0.1:8080";

export default defineConfig({
  // Files are found from the page's <base>, so that the site works under any sub-path.
  base: "./",
  plugins: [react(), kit()],
  ...trimmedAutobahn,
  build: {
    outDir: "../services/hexzones_router/static",
    emptyOutDir: true,
    // The page's Content-Security-Policy allows no fonts as data: URLs.
    assetsInlineLimit: 0,
    // The notices of every package that a module imports. It misses what only a stylesheet imports.
    license: { fileName: "licences.txt" },
    rolldownOptions: {
      // Most of a build is the kit, which is a plug-in.
      checks: { bundlerTimings: false },
      output: { codeSplitting: { groups: [{ name: "libraries", test: /node_modules.*js$/ }] } },
    },
  },
  server: {
    proxy: {
      "/ws": { target: server, ws: true, changeOrigin: true, rewriteWsOrigin: true },
      "/kit/": server,
    },
  },
});
