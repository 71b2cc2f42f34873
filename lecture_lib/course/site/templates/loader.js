// The script that every page loads. It must also run in a browser that is too old for our modules.

// Formulas change the height of the text, so a link to a section must be followed again when they are drawn.
// By then the reader may have moved on, or the browser may have restored the place of an earlier visit.
const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
let isAtLinkedPlace = Boolean(visit) && visit.type === "navigate";
for (const kind of ["wheel", "touchstart", "pointerdown", "keydown"]) {
  addEventListener(kind, () => (isAtLinkedPlace = false), { capture: true, passive: true });
}
addEventListener("hashchange", () => (isAtLinkedPlace = true));

function returnToLinkedPlace() {
  const target = document.querySelector(":target");
  if (target && isAtLinkedPlace) target.scrollIntoView();
}

/** @type {any} */ (window).MathJax = {
  positionToHash: false, // MathJax itself would go there whatever the reader has done
  AuthorInit: () => /** @type {any} */ (window).MathJax.Hub.Register.StartupHook("End", returnToLinkedPlace),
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
