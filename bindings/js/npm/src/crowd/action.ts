// One clip as it plays on one character.
import { type AnimationActionLoopStyles, LoopOnce, LoopPingPong, LoopRepeat } from "three";
import { checkNumber, refuse } from "../errors.js";
import type { Member } from "./member.js";

export interface PlayOptions {
  /** Seconds into the clip. By default it is the start, or the end if `timeScale` is negative. */
  time?: number;
  /** How fast it plays: 1 by default, 0 to pause, and negative for reverse. */
  timeScale?: number;
  /** `LoopRepeat` by default, `LoopPingPong`, or `LoopOnce`, which holds its last pose. */
  loop?: AnimationActionLoopStyles;
  /** 1 by default. */
  weight?: number;
  /** Adds the clip's change from its first frame to the other clips. One with an additive `blendMode` is always added as it is. */
  additive?: boolean;
  /**
   * Plays only on these joints and all below them, where it covers the other clips. An object gives a
   * weight from 0 to 1 for each name, and a joint takes that of the nearest one above it.
   */
  mask?: string | readonly string[] | Readonly<Record<string, number>>;
}

/** In the order of Rust's repeats. */
const LOOPS: AnimationActionLoopStyles[] = [LoopOnce, LoopRepeat, LoopPingPong];

const enum Field {
  Time,
  Speed,
  Weight,
  IsFinished,
  Repeat = 3,
}

/** Throws unless `value` is from `least` on, and finite as a 32-bit float. */
export function checkFinite(name: string, value: number, least = -Infinity): number {
  checkNumber(name, value);
  if (!(value >= least && Math.abs(value) < 3e38)) refuse(RangeError, name, least ? "finite" : "finite and not negative", value);
  return value;
}

export function checkLoop(loop: AnimationActionLoopStyles): void {
  if (!LOOPS.includes(loop)) refuse(RangeError, "loop", "LoopOnce, LoopRepeat or LoopPingPong", loop);
}

/** A clip that a character plays. Changes show at the next `Crowd.update`, and do nothing once it has stopped. */
export class Action {
  readonly #member: Member;
  readonly #id: number;
  #loop: AnimationActionLoopStyles = LoopRepeat;

  /** @internal */
  constructor(member: Member, id: number) {
    this.#member = member;
    this.#id = id;
  }

  #get(field: Field): number {
    const { rig, player } = this.#member;
    return player < 0 ? NaN : rig.wasm.layer_get(rig.address, player, this.#id, field);
  }

  #set(field: Field, value: number): void {
    const { rig, player } = this.#member;
    if (player >= 0) rig.wasm.layer_set(rig.address, player, this.#id, field, value);
  }

  #fade(weight: number, seconds: number): void {
    const { rig, player } = this.#member;
    checkFinite("seconds", seconds, 0);
    if (player >= 0) rig.wasm.layer_fade(rig.address, player, this.#id, weight, seconds);
  }

  /** Seconds into the clip, or NaN once it has stopped. */
  get time(): number {
    return this.#get(Field.Time);
  }

  set time(time: number) {
    this.#set(Field.Time, checkFinite("time", time));
  }

  get timeScale(): number {
    return this.#get(Field.Speed);
  }

  set timeScale(timeScale: number) {
    this.#set(Field.Speed, checkFinite("timeScale", timeScale));
  }

  /** Its weight now, fades included. Setting it ends any fade. */
  get weight(): number {
    return this.#get(Field.Weight) || 0;
  }

  set weight(weight: number) {
    this.#set(Field.Weight, checkFinite("weight", weight, 0));
  }

  get loop(): AnimationActionLoopStyles {
    return this.#loop;
  }

  set loop(loop: AnimationActionLoopStyles) {
    checkLoop(loop);
    this.#set(Field.Repeat, LOOPS.indexOf((this.#loop = loop)));
  }

  /** Whether it plays once, and has reached its end. */
  get finished(): boolean {
    return this.#get(Field.IsFinished) === 1;
  }

  /** Whether it has been stopped or replaced, and has faded out. */
  get stopped(): boolean {
    return Number.isNaN(this.time);
  }

  /** Changes its weight steadily over `seconds`. */
  fadeTo(weight: number, seconds: number): void {
    this.#fade(checkFinite("weight", weight, 0), seconds);
  }

  /** Fades it out over `seconds`, and then removes it. */
  stop(seconds = 0): void {
    this.#fade(-1, seconds);
  }
}
