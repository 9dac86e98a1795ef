// The three pictures.
import { quat, vec3 } from "gl-matrix";
import { Clip, nlerp, slerp } from "slerp";

type Point = [number, number];

const REST = [0, 0, 0, 1];

const colours = new Map<string, string>();
matchMedia("(forced-colors: active)").addEventListener("change", () => colours.clear());

function colour(name: string): string {
  if (colours.has(name)) return colours.get(name)!;
  // An element's colour, unlike a variable, has system colours resolved.
  const probe = document.getElementById("probe")!;
  probe.style.color = `var(--${name})`;
  return colours.set(name, getComputedStyle(probe).color).get(name)!;
}

/** A cleared canvas with its origin in the middle, y up, and 1 a little short of its edge. */
function begin(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
  const context = canvas.getContext("2d")!, scale = canvas.height * 0.45;
  context.resetTransform();
  context.clearRect(0, 0, canvas.width, canvas.height);
  context.setTransform(scale, 0, 0, -scale, canvas.width / 2, canvas.height / 2);
  context.lineJoin = context.lineCap = "round";
  return context;
}

function line(context: CanvasRenderingContext2D, points: Point[], name: string, width: number): void {
  context.beginPath();
  for (const point of points) context.lineTo(...point);
  context.strokeStyle = colour(name);
  context.lineWidth = width;
  context.stroke();
}

function disc(context: CanvasRenderingContext2D, [x, y]: Point, name: string, radius: number): void {
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
  context.fillStyle = colour(name);
  context.fill();
}

function fractions(steps: number): number[] {
  return Array.from({ length: steps + 1 }, (_, index) => index / steps);
}

function turned(point: vec3, rotation: ArrayLike<number>): vec3 {
  return vec3.transformQuat([0, 0, 0], point, Array.from(rotation));
}

/** A turn of `degrees` about `axis`. */
export function about(axis: vec3, degrees: number): number[] {
  return Array.from(quat.setAxisAngle([0, 0, 0, 1], vec3.normalize([0, 0, 0], axis), (degrees * Math.PI) / 180));
}

export function drawArc(canvas: HTMLCanvasElement, degrees: number, t: number): void {
  const context = begin(canvas), end = about([0, 0, -1], degrees), start = turned([0, 1, 0], about([0, 0, 1], degrees / 2));
  const hub: Point = [0, -0.5];
  for (const [name, method, radius] of [["nlerp", nlerp, 0.92], ["slerp", slerp, 1.1]] as const) {
    const at = (fraction: number): Point => {
      const [x, y] = turned(start, method([], REST, end, fraction));
      return [radius * x, radius * y + hub[1]];
    };
    line(context, fractions(90).map(at), "line", 0.008);
    for (const fraction of fractions(16)) disc(context, at(fraction), name, 0.02);
    line(context, [hub, at(t)], name, 0.014);
    disc(context, at(t), name, 0.05);
  }
  disc(context, hub, "text", 0.03);
}

export function drawCube(canvas: HTMLCanvasElement, degrees: number, t: number): void {
  const context = begin(canvas), end = about([0.2, 1, 0.1], degrees), camera = about([1, -0.6, 0], 28);
  for (const [name, method] of [["slerp", slerp], ["nlerp", nlerp]] as const) {
    const rotation = method([], REST, end, t), view = (point: number[]): vec3 => turned(turned(point, rotation), camera);
    for (let face = 0; face < 6; face++) {
      const side = face < 3 ? 0.54 : -0.54;
      const onFace = (u: number, v: number): vec3 => view([0, 1, 2].map((axis) => [side, 0.54 * u, 0.54 * v][(axis + face) % 3]));
      const facing = onFace(0, 0)[2] / 0.54;
      if (facing <= 0) continue;
      const corners = [[1, 1], [1, -1], [-1, -1], [-1, 1], [1, 1]].map(([u, v]) => onFace(u, v));
      line(context, corners.map(([x, y]) => [x, y]), name, 0.012);
      if (name === "nlerp") continue;
      context.globalAlpha = 0.12 + 0.5 * facing;
      context.fillStyle = colour(name);
      context.fill();
      context.globalAlpha = 1;
    }
  }
}

const KEYS = [[-52, -20], [-30, 38], [-6, -34], [14, 44], [48, 10], [30, -42], [12, 2]].map(([yaw, pitch]) =>
  quat.multiply([0, 0, 0, 1], about([0, 1, 0], yaw), about([-1, 0, 0], pitch)),
);
const TRACK = { times: fractions(KEYS.length - 1), values: KEYS.flatMap((key) => Array.from(key)) };
let paths: Clip | undefined;

export function drawPath(canvas: HTMLCanvasElement, t: number): void {
  if (typeof WebAssembly === "undefined") return;
  const context = begin(canvas), pose = new Float32Array(8), clip = (paths ??= new Clip([TRACK, { ...TRACK, interpolation: "squad" }]));
  const at = (track: number, time: number): Point => {
    const [x, y] = turned([0, 0, 1], clip.sample(pose, time).subarray(4 * track, 4 * track + 4));
    return [x, y];
  };
  for (const squash of [1, 0.71, 0]) {
    line(context, fractions(90).map((turn) => [squash * Math.cos(2 * Math.PI * turn), Math.sin(2 * Math.PI * turn)]), "line", 0.006);
  }
  for (const height of [-0.5, 0, 0.5]) line(context, [-1, 1].map((side) => [side * Math.sqrt(1 - height * height), height]), "line", 0.006);
  line(context, fractions(240).map((time) => at(0, time)), "muted", 0.008);
  line(context, fractions(240).map((time) => at(1, time)), "slerp", 0.018);
  for (const time of TRACK.times) disc(context, at(0, time), "text", 0.025);
  disc(context, at(1, t), "slerp", 0.055);
}
