// The script that every page loads. It must also run in a browser that is too old for our modules.

// Formulas change the height of the text, so place.js must know when they are drawn.
function announceFormulas() {
  document.body.classList.add("typeset");
  dispatchEvent(new Event("typeset"));
}

/** @type {any} */ (window).MathJax = {
  positionToHash: false, // MathJax itself would go there whatever the reader has done
  AuthorInit: () => /** @type {any} */ (window).MathJax.Hub.Register.StartupHook("End", announceFormulas),
  "fast-preview": { disabled: true },
  tex2jax: { inlineMath: [["$", "$"], ["\\(", "\\)"]], processEscapes: true, preview: "none" },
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
  document.head.append(Object.assign(document.createElement("script"), { type: "module", text: 'import "site.js"' }));
} else {
  const text = "This browser is too old for the controls of this course. You can still read the lessons.";
  document.body.prepend(Object.assign(document.createElement("p"), { className: "failed", textContent: text }));
}
