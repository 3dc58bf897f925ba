// The packed package as its users get it, away from the checkout, running the manual's examples.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import { preview } from "vite";
import { launch } from "./chromium.js";
import { ROOT } from "./command.js";
import { LOOPBACK } from "./server.js";

const project = realpathSync(mkdtempSync(`${tmpdir()}/lifebits-`));
after(() => rmSync(project, { recursive: true }));
const run = (program, ...flags) =>
  execFileSync(program, flags, { cwd: project, stdio: "pipe" }).toString();
const write = (name, text) => writeFileSync(`${project}/${name}`, text);

write("package.json", '{ "type": "module" }');
const tarball = run("npm", "pack", "--silent", `${ROOT}/bindings/js`).trim().split("\n").at(-1);
run("npm", "install", "--offline", `./${tarball}`);

const browser = await launch();
after(() => browser.close());

const examples = ["README.md", "docs/javascript.md", "bindings/js/README.md"].flatMap((page) =>
  [...readFileSync(`${ROOT}/${page}`, "utf8").matchAll(/```js\n(.*?)```/gs)].map(
    ([, code]) => code,
  ),
);
const isForBrowsers = (code) => code.includes("document.");

test("it has its licences, and a module under 330 KB gzipped", () => {
  const read = (name) => readFileSync(`${project}/node_modules/lifebits/${name}`);
  for (const name of ["LICENSE-APACHE", "LICENSE-MIT"]) assert.ok(read(name).length > 0);
  const { length } = gzipSync(read("wasm/lifebits_bg.wasm"));
  assert.ok(length < 330_000, `it has ${length} bytes`);
});

test("the examples print what their comments say in node, and fit the types", () => {
  const scripts = examples.filter((code) => !isForBrowsers(code));
  assert.ok(scripts.length >= 3);
  const names = scripts.map((code, index) => {
    write(`example-${index}.js`, code);
    const lines = [...code.matchAll(/console\.log\(.*\/\/ (.*\n)/g)].map(([, line]) => line);
    assert.equal(run("node", `example-${index}.js`), lines.join(""));
    return `example-${index}.js`;
  });
  const flags = "--noEmit --allowJs --checkJs --strict --module nodenext".split(" ");
  run(`${ROOT}/web/node_modules/.bin/tsc`, ...flags, ...names);
});

const BUNDLERS = `${ROOT}/web/tests/bundlers/node_modules`;
const ENTRIES = ["lifebits", "lifebits/separate"];

/** Writes the browser's example as `src/index.js`, and a page that loads it with these tags. */
function writeExample(entry, tags) {
  rmSync(`${project}/dist`, { recursive: true, force: true });
  mkdirSync(`${project}/src`, { recursive: true });
  write("src/index.js", examples.find(isForBrowsers).replace('"lifebits"', `"${entry}"`));
  write("index.html", `<canvas></canvas>${tags}`);
}

function serveFolder(outDir) {
  return preview({ root: project, logLevel: "error", preview: LOOPBACK, build: { outDir } });
}

/** Waits until the server's page has drawn cells, and tells whether it fetched a `.wasm` file. */
async function drawsFrom(server) {
  const page = await browser.newPage();
  try {
    const fetched = [];
    page.on("request", (request) => fetched.push(request.url()));
    const failure = new Promise((_, reject) => page.on("pageerror", reject));
    const hasCells = () => {
      const { data } = document.querySelector("canvas").getContext("2d").getImageData(0, 0, 64, 64);
      return new Set(new Uint32Array(data.buffer)).size === 2;
    };
    const drawing = page
      .goto(server.resolvedUrls.local[0])
      .then(() => page.waitForFunction(hasCells));
    await Promise.race([drawing, failure]);
    return fetched.some((url) => url.endsWith(".wasm"));
  } finally {
    await page.close();
    await server.close();
  }
}

test("both entries give the same things, and work in one program", () => {
  write(
    "both.js",
    `import * as separate from "lifebits/separate";
     import * as plain from "lifebits";
     console.log(Object.keys(plain).join(), Object.keys(separate).join(), plain.World === separate.World);`,
  );
  assert.equal(run("node", "both.js"), "World,step World,step true\n");
  write(
    "alone.js",
    'import { World } from "lifebits/separate"; console.log(World.parse("3o!").population);',
  );
  assert.equal(run("node", "alone.js"), "3n\n");
});

for (const entry of ENTRIES) {
  const isSeparate = entry !== "lifebits";
  const source = '<script type="module" src="/src/index.js"></script>';

  test(`${entry} draws through an import map`, async () => {
    const imports = {
      [entry]: `/node_modules/lifebits/dist/${isSeparate ? "separate" : "index"}.js`,
    };
    writeExample(
      entry,
      `<script type="importmap">${JSON.stringify({ imports })}</script>${source}`,
    );
    assert.equal(await drawsFrom(await serveFolder(".")), isSeparate);
  });

  test(`${entry} draws after webpack`, async () => {
    writeExample(entry, '<script src="/dist/main.js"></script>');
    write(
      "bundle.cjs",
      `require("${BUNDLERS}/webpack")({}, (error, stats) => {
      if (error || stats.hasErrors()) throw error ?? new Error(String(stats));
    });`,
    );
    run("node", "bundle.cjs");
    assert.equal(await drawsFrom(await serveFolder(".")), isSeparate);
  });

  for (const [version, folder] of [
    [7, BUNDLERS],
    [8, `${ROOT}/web/node_modules`],
  ]) {
    test(`${entry} draws after Vite ${version}`, async () => {
      const vite = await import(`${folder}/vite/dist/node/index.js`);
      assert.equal(Number.parseInt(vite.version, 10), version);
      const config = { root: project, logLevel: "error", server: LOOPBACK };
      writeExample(entry, source);
      await vite.build(config);
      assert.equal(await drawsFrom(await serveFolder("dist")), isSeparate);
      // Vite 7's own server moves a package's scripts away from its other files.
      if (isSeparate && version === 7) config.optimizeDeps = { exclude: ["lifebits"] };
      assert.equal(await drawsFrom(await (await vite.createServer(config)).listen()), isSeparate);
    });
  }
}

test("lifebits draws after esbuild, and runs after it in node", async () => {
  writeExample("lifebits", '<script src="/dist/main.js"></script>');
  const esbuild = `${BUNDLERS}/.bin/esbuild`;
  run(esbuild, "src/index.js", "--bundle", "--outfile=dist/main.js");
  assert.equal(await drawsFrom(await serveFolder(".")), false);
  write(
    "count.js",
    'import { World } from "lifebits"; console.log(World.parse("3o!").population);',
  );
  run(esbuild, "count.js", "--bundle", "--platform=node", "--outfile=dist/count.cjs");
  assert.equal(run("node", "dist/count.cjs"), "3n\n");
});

test("lifebits draws after Rollup", async () => {
  writeExample("lifebits", '<script type="module" src="/dist/main.js"></script>');
  // Rollup finds no package at all without this plugin.
  const plugin = `${BUNDLERS}/@rollup/plugin-node-resolve/dist/es/index.js`;
  run(`${BUNDLERS}/.bin/rollup`, "src/index.js", "--plugin", plugin, "--file", "dist/main.js");
  assert.equal(await drawsFrom(await serveFolder(".")), false);
});
