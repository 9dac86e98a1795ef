// What the page's sections share.

export function element<T extends HTMLElement>(id: string): T {
  return document.getElementById(id) as T;
}

export function formatError(error: number): string {
  return `${error >= 0.01 ? error.toFixed(2) : error.toExponential(1)}°`;
}

/** Set while the race runs, which nothing else may disturb. */
export const race = { isRunning: false };

/** Calls `advance` with the seconds since the last frame, while `button` says so and `section` is on screen. */
export function animate(section: HTMLElement, button: HTMLButtonElement, advance: (seconds: number) => void): { pause(): void } {
  let isPlaying = false, isOnScreen = true, last = performance.now();
  const setPlaying = (value: boolean): void => {
    isPlaying = value;
    button.textContent = value ? "Pause" : "Play";
  };
  const frame = (now: number): void => {
    requestAnimationFrame(frame);
    if (isPlaying && isOnScreen && !race.isRunning) advance(Math.min(Math.max(now - last, 0) / 1000, 0.1));
    last = now;
  };
  new IntersectionObserver((entries) => (isOnScreen = entries.at(-1)!.isIntersecting)).observe(section);
  button.addEventListener("click", () => setPlaying(!isPlaying));
  setPlaying(!matchMedia("(prefers-reduced-motion: reduce)").matches);
  requestAnimationFrame(frame);
  return { pause: () => setPlaying(false) };
}

/** Calls `draw` now, and whenever the browser may have changed the controls, the size or the colours by itself. */
export function keepDrawn(draw: () => void): void {
  draw();
  // Going back restores the controls after this event, with none of their own.
  addEventListener("pageshow", () => setTimeout(draw));
  addEventListener("resize", draw);
  matchMedia("(forced-colors: active)").addEventListener("change", draw);
}
