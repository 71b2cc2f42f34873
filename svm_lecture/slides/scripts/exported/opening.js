// The page of an exported deck loads this module. The navigation can start only when the page has slides.

import { $ } from "../dom.js";
import { addressOfPage, addSlides } from "./files.js";

const NOT_LOADED = "The slides could not be loaded. Check your connection, and reload the page.";

try {
  await addSlides(addressOfPage());
} catch (error) {
  $("#loading p").textContent = NOT_LOADED;
  throw error;
}
await import("./presenting.js");
