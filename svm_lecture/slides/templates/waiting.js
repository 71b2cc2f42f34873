// This runs while the server is still running the notebook, and the rest of the page has not arrived.

// The class can read the address bar, and the cookie has taken the token's place.
const address = new URL(location.href);
address.searchParams.delete("token");
history.replaceState(null, "", address);
addEventListener("keydown", (event) => event.key === "F5" && !event.ctrlKey && event.preventDefault());

// A browser sends no event when a page is cut off, so we ask the server whether it is still there.
const stylesheet = document.querySelector("link[rel=stylesheet]")?.getAttribute("href") ?? "";
const message = document.createElement("p");
message.textContent = "The server stopped before the slides were ready. Run the same command again, with --no-browser.";
const serverCheck = setInterval(async () => {
  if (document.querySelector("#jupyter-config-data")) return clearInterval(serverCheck);
  const answers = await fetch(stylesheet, { method: "HEAD", cache: "no-store" }).catch(() => null);
  if (!answers) document.querySelector("#loading")?.append(message);
  else if (message.isConnected) {
    clearInterval(serverCheck);
    location.reload();
  }
}, 1000);
