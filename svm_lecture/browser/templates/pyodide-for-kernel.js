// JupyterLite's kernel loads Pyodide through this module, in a web worker.

// Pyodide avoids a crash on an iPad, which it tells from a Mac by navigator.maxTouchPoints. A worker does not have
// this value, and JupyterLite cannot pass it on. So Safari on a Mac gets the same precaution.
if (/Macintosh/.test(navigator.userAgent) && !/Chrome|Firefox/.test(navigator.userAgent)) {
  Object.defineProperty(navigator, "maxTouchPoints", { value: 5 });
}

export const { loadPyodide } = await import(new URL("pyodide.js", import.meta.url).href);
