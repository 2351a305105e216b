// Usage: node typeset.cjs PLATFORM < fragments.json
// Reads a JSON array of HTML fragments. MathJax, configured as on PLATFORM, finds and compiles the
// formulas of each. Prints, for each fragment, an array with the MathML of each formula.
const { readFileSync } = require("node:fs");
const { pathToFileURL } = require("node:url");

const PLATFORMS = {
  // Canvas adds autoload-all.js. Moodle 4.5 does not, so the stricter configuration is used.
  "canvas-and-moodle-4.5": compileWithVersion2,
  "moodle-5.0": (fragments) => compileWithComponents(fragments, "mathjax3", ["input/tex"], {}),
  "moodle-5.3": (fragments) => compileWithComponents(fragments, "mathjax", ["input/tex"], {}),
  anki: (fragments) =>
    compileWithComponents(fragments, "mathjax3", ["input/tex-full", "[tex]/mathtools"], {
      // bussproofs needs an output processor, and only the input processor is loaded here.
      packages: { "[+]": ["mathtools"], "[-]": ["textmacros", "bussproofs"] },
      displayMath: [["\\[", "\\]"]],
      processEscapes: false,
      processEnvironments: false,
    }),
};

async function compileWithComponents(fragments, packageName, components, tex) {
  const load = ["adaptors/liteDOM", ...components];
  const { startup, _: modules } = await require(packageName).init({ loader: { load }, tex });
  const { mathjax } = modules.mathjax;
  const results = [];
  for (const fragment of fragments) {
    const page = mathjax.document(`<div>${fragment}</div>`, { InputJax: startup.input });
    await mathjax.handleRetriesFor(() => page.findMath().compile());
    results.push(Array.from(page.math, (formula) => startup.toMML(formula.root)));
  }
  return results;
}

async function compileWithVersion2(fragments) {
  const { JSDOM } = require("jsdom");
  const script = pathToFileURL(require.resolve("mathjax2/unpacked/MathJax.js"));
  const configuration = {
    jax: ["input/TeX", "output/NativeMML"],
    extensions: ["tex2jax.js", "toMathML.js"],
    TeX: { extensions: ["AMSmath.js", "AMSsymbols.js", "noUndefined.js"] },
    tex2jax: { preview: "none" },
    skipStartupTypeset: true,
    messageStyle: "none",
  };
  const { window } = new JSDOM(
    `<script>MathJax = ${JSON.stringify(configuration)}</script><script src="${script}"></script>`,
    { url: script.href, runScripts: "dangerously", resources: "usable" },
  );
  await new Promise((resolve) => window.addEventListener("load", resolve));
  const { Callback, Extension, Hub, InputJax } = window.MathJax;
  await new Promise((resolve) => Hub.Register.StartupHook("End", resolve));

  const compileScript = async (element) => {
    try {
      element.MathJax = {};
      const formula = InputJax.TeX.Process(element);
      if (!formula.root) throw { restart: formula }; // The input processor is still loading.
      return formula.root.toMathML("");
    } catch (error) {
      if (!error.restart) return `<math><merror>${error.message}</merror></math>`;
      await new Promise((resolve) => Callback.After(resolve, error.restart));
      return compileScript(element);
    }
  };
  const results = [];
  for (const fragment of fragments) {
    const container = window.document.createElement("div");
    container.innerHTML = fragment;
    Extension.tex2jax.PreProcess(container);
    const formulas = [];
    for (const element of container.querySelectorAll("script")) {
      formulas.push(await compileScript(element));
    }
    results.push(formulas);
  }
  window.close();
  return results;
}

PLATFORMS[process.argv[2]](JSON.parse(readFileSync(0, "utf8"))).then((results) =>
  process.stdout.write(JSON.stringify(results)),
);
