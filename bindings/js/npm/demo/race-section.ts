// The Measure button and its charts.
import type { Result } from "./contenders.js";
import { element, formatError, race } from "./page.js";
import type { Report } from "./race-worker.js";

/** A chart's labelled marks, by their share of its width. */
type Ticks = [share: number, label: string][];

function cell(className: string, ...contents: (Node | string)[]): HTMLElement {
  const span = Object.assign(document.createElement("span"), { className });
  span.append(...contents);
  return span;
}

function drawChart(id: string, results: Result[], ticks: Ticks, bar: (result: Result) => [share: number, label: string]): void {
  const row = (result: Result): HTMLElement[] => {
    const [share, label] = bar(result), filled = cell(`bar ${result.kind}`);
    filled.style.width = `${100 * share}%`;
    return [cell("name", result.name), cell("track", filled), cell("value", label)];
  };
  const marks = ticks.map(([share, label]) => {
    const mark = cell("tick", label);
    mark.style.left = `${100 * share}%`;
    return mark;
  });
  element(id).replaceChildren(...results.flatMap(row), cell(""), cell("axis", ...marks), cell(""));
}

function drawCharts(results: Result[]): void {
  const ticks = (most: number, unit: string): Ticks => [0, 0.5, 1].map((share) => [share, `${share * most}${unit}`]);
  const slowest = 10 * Math.ceil(Math.max(...results.map(({ nanoseconds }) => nanoseconds)) / 10);
  drawChart("speed", results, ticks(slowest, " ns"), ({ nanoseconds }) => [nanoseconds / slowest, `${nanoseconds.toFixed(1)} ns`]);
  drawChart("accuracy", results, ticks(10, "°"), ({ error }) => [Math.min(error / 10, 1), formatError(error)]);
}

function measure(onProgress: (share: number) => void): Promise<{ results: Result[]; backend: string }> {
  const worker = new Worker("race-worker.js", { type: "module" });
  return new Promise<{ results: Result[]; backend: string }>((resolve, reject) => {
    worker.addEventListener("error", () => reject("its worker could not start."));
    worker.addEventListener("message", ({ data }: MessageEvent<Report>) => {
      if (typeof data === "number") onProgress(data);
      else if ("failure" in data) reject(data.failure);
      else resolve(data);
    });
  }).finally(() => worker.terminate());
}

export function startRace(): void {
  const button = element("measure"), status = element("status"), progress = element<HTMLProgressElement>("progress");
  button.addEventListener("click", async () => {
    if (race.isRunning) return;
    // Unlike `disabled`, this keeps the keyboard's focus.
    [race.isRunning, button.ariaDisabled, progress.hidden, progress.value] = [true, "true", false, 0];
    status.textContent = "Measuring…";
    try {
      const { results, backend } = await measure((share) => (progress.value = share));
      drawCharts(results);
      element("results").hidden = false;
      status.textContent = `8,192 random pairs, with batches on ${backend}. Shorter is better.`;
    } catch (error) {
      status.textContent = `The measurement failed: ${error}`;
    }
    [race.isRunning, button.ariaDisabled, progress.hidden] = [false, null, true];
    element("race").scrollIntoView({ block: "nearest" });
  });
}
