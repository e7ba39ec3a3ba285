import react from "@vitejs/plugin-react";
import { fileURLToPath } from "node:url";
import { defineConfig } from "vite";

// autobahn requires these for serializers, log-in methods and browsers that the client never uses.
const unusedByAutobahn = /^(cbor|msgpack5|crypto-js|tweetnacl|when|when\/.*|fs|\.\/polyfill\.js)$/;
const server = process.env.HEXZONES_URL ?? "http://127.0.0.1:8080";

export default defineConfig({
  // Files are found from the page's <base>, so that the site works under any sub-path.
  base: "./",
  plugins: [react()],
  define: { global: "globalThis" },
  resolve: {
    alias: [
      {
        find: unusedByAutobahn,
        replacement: fileURLToPath(new URL("empty-module.cjs", import.meta.url)),
      },
    ],
  },
  build: {
    outDir: "../services/hexzones_router/static",
    emptyOutDir: true,
    // The page's Content-Security-Policy allows no fonts as data: URLs.
    assetsInlineLimit: 0,
    // The notices of every package that a module imports. It misses what only a stylesheet imports.
    license: { fileName: "licences.txt" },
    rolldownOptions: {
      output: { codeSplitting: { groups: [{ name: "libraries", test: /node_modules.*js$/ }] } },
    },
  },
  server: { proxy: { "/ws": { target: server, ws: true, changeOrigin: true, rewriteWsOrigin: true } } },
});
