// The controls of the three pictures.
import { nlerp, slerp } from "slerp";
import { about, drawArc, drawCube, drawPath } from "./drawing.js";
import { degrees } from "./exact.js";
import { animate, element, formatError, keepDrawn } from "./page.js";

/** How long `t` takes from one end to the other. */
const SECONDS = 4;

export function startTurns(): void {
  const angleSlider = element<HTMLInputElement>("angle"), tSlider = element<HTMLInputElement>("t");
  const draw = (): void => {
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
  };
  let direction = 1;
  const { pause } = animate(element("turns"), element("play"), (seconds) => {
    const t = tSlider.valueAsNumber + (direction * seconds) / SECONDS;
    if (t <= 0 || t >= 1) direction = t <= 0 ? 1 : -1;
    tSlider.valueAsNumber = t;
    draw();
  });
  angleSlider.addEventListener("input", draw);
  tSlider.addEventListener("input", () => {
    pause();
    draw();
  });
  keepDrawn(draw);
}
