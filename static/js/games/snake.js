// What the stage needs of a game: its record as a timeline, a painter, and a person's controls.
export { draw } from "./snake/board.js";
export { Hand } from "./snake/hand.js";
export { Match } from "./snake/match.js";

export const movesPerSecond = 10;

/** Text and colour token for each thing that the board adds to the game. */
export const key = [
  ["sight, room", "sense"],
  ["path", "prize"],
];
