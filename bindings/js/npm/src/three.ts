export type { Action, PlayOptions } from "./crowd/action.js";
export type { Character } from "./crowd/character.js";
export { Crowd } from "./crowd/crowd.js";
