// Starts each of the page's sections. One that this browser cannot run says so, and leaves the others.
import { startCrowd } from "./crowd-section.js";
import { element } from "./page.js";
import { startRace } from "./race-section.js";
import { startTurns } from "./turn-section.js";

function complain(id: string, message: string): void {
  Object.assign(element(id), { hidden: false, textContent: message });
}

if (typeof WebAssembly === "undefined") {
  complain("problem", "This browser has WebAssembly turned off, so the crowd, the SQUAD picture and the race cannot run. The single calls are plain JavaScript, and still work.");
}
for (const [start, name] of [[startTurns, "pictures"], [startRace, "race"], [startCrowd, "crowd"]] as const) {
  try {
    start();
  } catch (error) {
    if (element("problem").hidden) complain("problem", `The ${name} cannot run in this browser: ${error}`);
  }
}
