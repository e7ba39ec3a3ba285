/** Builds `client/` into what a server hands out under /kit/. */
import { execSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build, mergeConfig, type InlineConfig, type Plugin, type Rolldown } from "vite";

const here = (path: string) => fileURLToPath(new URL(path, import.meta.url));
const read = (path: string) => readFileSync(here(path), "utf8");

// autobahn requires these for serializers, log-in methods and browsers that the client never uses.
const unusedByAutobahn =
  /^(cbor|msgpack5|crypto-js|tweetnacl|when|when\/.*|fs|\.\/polyfill\.js|.*\/rawsocket\.js)$/;

export const trimmedAutobahn = {
  define: { global: "globalThis" },
  resolve: { alias: [{ find: unusedByAutobahn, replacement: here("empty-module.cjs") }] },
};

const FOR_BROWSERS: InlineConfig = {
  build: {
    lib: { entry: here("client/index.ts"), formats: ["es"] },
    rolldownOptions: { output: { minify: true } },
  },
};

const FOR_NODE: InlineConfig = {
  ssr: { noExternal: true },
  // ws would otherwise look for its optional native helpers.
  define: { "process.env.WS_NO_BUFFER_UTIL": "true", "process.env.WS_NO_UTF_8_VALIDATE": "true" },
  build: {
    ssr: here("client/index.ts"),
    rolldownOptions: { transform: { inject: { WebSocket: here("client/node-socket.js") } } },
  },
};

/** One module that imports no package, and the notices of all that it holds. */
async function bundle(target: InlineConfig) {
  const common: InlineConfig = {
    ...trimmedAutobahn,
    configFile: false,
    root: here("."),
    publicDir: false,
    logLevel: "warn",
    build: { write: false, license: { fileName: "licences.txt" } },
  };
  const built = [await build(mergeConfig(common, target))].flat() as Rolldown.RolldownOutput[];
  const [{ code }, ...assets] = built[0]!.output;
  const theirs = assets.find((file) => file.type === "asset")!.source;
  return { code, notices: `${read("../LICENSE")}\n${theirs}` };
}

/** The types of each module that the index exports, one after another, so without their imports. */
function declarations(): string {
  // Only a build pays for loading the compiler.
  const ts: typeof import("typescript") = createRequire(import.meta.url)("typescript");
  const modules = [...read("client/index.ts").matchAll(/ from "(.+)";/g)];
  const parts = modules.map(([, name]) => {
    const { outputText, diagnostics } = ts.transpileDeclaration(read(`client/${name}.ts`), {
      compilerOptions: { stripInternal: true, strict: true, target: ts.ScriptTarget.ES2023 },
      reportDiagnostics: true,
    });
    const [fault] = diagnostics ?? [];
    if (fault)
      throw new Error(`${name}: ${ts.flattenDiagnosticMessageText(fault.messageText, " ")}`);
    return outputText.replace(/^import .*\n/gm, "");
  });
  return parts.join("\n");
}

function pack(files: Record<string, string>): Buffer {
  const manifest = {
    name: "hexzones-client",
    version: /^version = "(.+)"/m.exec(read("../pyproject.toml"))![1],
    description: "The client for Hexzones servers, for browsers and Node.",
    license: "MIT",
    type: "module",
    types: "./hexzones.d.ts",
    exports: { types: "./hexzones.d.ts", node: "./node.js", default: "./hexzones.js" },
    engines: { node: ">=20.19" },
  };
  const folder = mkdtempSync(join(tmpdir(), "hexzones-client-"));
  try {
    const all = { ...files, "package.json": JSON.stringify(manifest, null, 2) };
    for (const [name, text] of Object.entries(all)) writeFileSync(join(folder, name), text);
    execSync("npm pack --offline --no-update-notifier", { cwd: folder, stdio: "pipe" });
    return readFileSync(join(folder, `${manifest.name}-${manifest.version}.tgz`));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** Adds the kit to the site's own build, so that a server never finds one without the other. */
export function kit(): Plugin {
  return {
    name: "hexzones-kit",
    apply: "build",
    async generateBundle() {
      const [browser, node] = await Promise.all([bundle(FOR_BROWSERS), bundle(FOR_NODE)]);
      const served = {
        "hexzones.js": `/*!\n${browser.notices}\n*/\n${browser.code}`,
        "hexzones.d.ts": declarations(),
      };
      const tarball = pack({ ...served, "node.js": node.code, LICENSE: node.notices });
      for (const [name, source] of Object.entries({ ...served, "hexzones-client.tgz": tarball })) {
        this.emitFile({ type: "asset", fileName: `kit/${name}`, source });
      }
    },
  };
}
