// The page's controls.
import { backend, nlerp, slerp } from "slerp";
import { type Result, compareSlerps } from "./contenders.js";
import { about, drawArc, drawCube, drawPath } from "./drawing.js";
import { degrees } from "./exact.js";
import { randomPairs } from "./pairs.js";

function element<T extends HTMLElement>(id: string): T {
  return document.getElementById(id) as T;
}

const angleSlider = element<HTMLInputElement>("angle"), tSlider = element<HTMLInputElement>("t");
const play = element<HTMLButtonElement>("play"), measure = element<HTMLButtonElement>("measure");
let frame: number | undefined;

function formatError(error: number): string {
  return `${error >= 0.01 ? error.toFixed(2) : error.toExponential(1)}°`;
}

function draw(): void {
  const angle = angleSlider.valueAsNumber, t = tSlider.valueAsNumber;
  element("angle-value").textContent = `${angle}°`;
  element("t-value").textContent = t.toFixed(3);
  for (const [name, method] of [["nlerp", nlerp], ["slerp", slerp]] as const) {
    const result = method(new Float32Array(4), [0, 0, 0, 1], about([0, 0, 1], angle), t);
    element(`${name}-error`).textContent = formatError(degrees(result, about([0, 0, 1], angle * t)));
  }
  drawArc(element("arc"), angle, t);
  drawCube(element("cube"), angle, t);
  drawPath(element("path"), t);
}

function pause(): void {
  if (frame !== undefined) cancelAnimationFrame(frame);
  frame = undefined;
  play.textContent = "Play";
}

function resume(): void {
  const seconds = 4, started = performance.now() - 1000 * seconds * tSlider.valueAsNumber;
  const advance = (now: number): void => {
    tSlider.valueAsNumber = 1 - Math.abs((((now - started) / (1000 * seconds)) % 2) - 1);
    draw();
    frame = requestAnimationFrame(advance);
  };
  play.textContent = "Pause";
  frame = requestAnimationFrame(advance);
}

function drawBars(id: string, results: Result[], length: (result: Result) => number, label: (result: Result) => string): void {
  const longest = Math.max(...results.map(length));
  const cell = (className: string, textContent: string): HTMLElement => Object.assign(document.createElement("span"), { className, textContent });
  const row = (result: Result): HTMLElement[] => {
    const bar = cell(result.ours ? "bar ours" : "bar", "");
    bar.style.width = `${(100 * length(result)) / longest}%`;
    return [cell("name", result.name), bar, cell("value", label(result))];
  };
  element(id).replaceChildren(...results.flatMap(row));
}

async function runRace(): Promise<void> {
  pause();
  measure.disabled = true;
  element("status").textContent = "Measuring…";
  try {
    const results = await compareSlerps(randomPairs(8192), 20);
    drawBars("speed", results, ({ nanoseconds }) => nanoseconds, ({ nanoseconds }) => `${nanoseconds.toFixed(1)} ns`);
    drawBars("accuracy", results, ({ error }) => Math.max(0, Math.log10(error) + 7), ({ error }) => formatError(error));
    element("results").hidden = false;
    element("status").textContent = `8,192 random pairs, with batches on ${backend()}. Shorter is better.`;
  } catch (error) {
    element("status").textContent = `The measurement failed: ${error}`;
  }
  measure.disabled = false;
}

angleSlider.addEventListener("input", draw);
tSlider.addEventListener("input", () => {
  pause();
  draw();
});
play.addEventListener("click", () => (frame === undefined ? resume() : pause()));
measure.addEventListener("click", runRace);
draw();
