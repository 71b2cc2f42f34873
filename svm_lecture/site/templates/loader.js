// The script that every page loads. It must also run in a browser that is too old for our modules.

// Formulas change the height of the text, so place.js must know when they are drawn.
function announceFormulas() {
  document.body.classList.add("typeset");
  dispatchEvent(new Event("typeset"));
}

// MathJax's text-macros.js would drop the space in \text{95\% interval}, and draw "\ \ " as one space.
/** @param {any} formula */
function keepSpaces(formula) {
  formula.math = String(formula.math).replace(/\\(.)/g, (command, sign) => {
    if (sign === " ") return "~";
    return "%&#_$".includes(sign) ? `${command}{}` : command;
  });
}

// formulas.py spaces a sign for the browser's own MathML. MathJax would then lose the space in "y = −1" and "= max".
/** @param {any} formula */
function spaceSignsAsInTex(formula) {
  formula.math = String(formula.math).replace(/ lspace="0" rspace="0"(?=>(?:[+−]|max|min)<)/g, "");
}

// A problem or an output may be replaced while MathJax draws it. That would spoil all later formulas,
// but MathJax skips a formula whose source has no parent.
new MutationObserver((changes) => {
  for (const removed of changes.flatMap((change) => [...change.removedNodes])) {
    if (!(removed instanceof Element) || removed.isConnected) continue;
    for (const source of removed.querySelectorAll("script[type^='math/']")) source.remove();
  }
}).observe(document.body, { childList: true, subtree: true });

/** @type {any} */ (window).MathJax = {
  positionToHash: false, // MathJax itself would go there whatever the reader has done
  AuthorInit() {
    const mathJax = /** @type {any} */ (window).MathJax;
    mathJax.Hub.Register.StartupHook("End", announceFormulas);
    mathJax.Hub.Register.StartupHook("MathML Jax Ready", () => {
      mathJax.InputJax.MathML.prefilterHooks.Add(spaceSignsAsInTex);
    });
    mathJax.Hub.Register.StartupHook("TeX Jax Ready", () => {
      mathJax.InputJax.TeX.prefilterHooks.Add(keepSpaces); // MathJax would wait for a result that we returned
    });
  },
  "fast-preview": { disabled: true },
  tex2jax: { inlineMath: [["$", "$"], ["\\(", "\\)"]], processEscapes: true, preview: "none" },
  // The common commands of JupyterLab's MathJax 3. The export refuses the others: see showable.py.
  TeX: {
    extensions: ["autoload-all.js", "text-macros.js"],
    Macros: {
      coloneqq: "\\mathrel{:=}",
      eqqcolon: "\\mathrel{=:}",
      centernot: "\\not",
      bigtimes: "\\mathop{\\Large\\times}",
      lparen: "(",
      rparen: ")",
      degree: "{}^\\circ",
      ohm: "\\Omega",
      set: ["\\{ #1\\}", 1],
      mathup: "\\mathrm",
      mathnormal: ["{ #1}", 1],
      mathbfit: "\\boldsymbol",
      textup: "\\textrm",
      textnormal: "\\textrm",
      mathllap: "\\llap",
      mathrlap: "\\rlap",
    },
  },
  "HTML-CSS": {
    availableFonts: [],
    preferredFont: null,
    webFont: "STIX-Web",
    imageFont: null,
    matchFontHeight: false,
    scale: 108,
    // MathJax's own blank font is at about:blank, which a page on disk is not allowed to ask for.
    styles: { "@font-face": { "font-family": "MathJax_Blank", src: "local('No such font')" } },
  },
  showMathMenu: false,
  menuSettings: { inTabOrder: false }, // or Tab would stop at every formula
  messageStyle: "none",
};

if ("supports" in HTMLScriptElement && HTMLScriptElement.supports("importmap")) {
  // @ts-expect-error The export replaces this name.
  const modules = JSON.stringify(IMPORT_MAP);
  document.head.append(Object.assign(document.createElement("script"), { type: "importmap", text: modules }));
  const first = document.body.dataset.module || "site.js";
  document.head.append(Object.assign(document.createElement("script"), { type: "module", text: `import "${first}"` }));
} else {
  const text = "This browser is too old for the controls of this course. You can still read the lessons.";
  document.body.prepend(Object.assign(document.createElement("p"), { className: "failed", textContent: text }));
}
