// What the stage needs of a game: its record as a timeline, a painter, and a person's controls.
import { number, percent } from "../format.js";

export { draw } from "./snake/board.js";
export { Hand } from "./snake/hand.js";
export { Match } from "./snake/match.js";

export const movesPerSecond = 10;

/** Text and colour token for each thing that the board adds to the game. */
export const key = [
  ["what it sees", "sense"],
  ["path", "prize"],
];

/** Name, text and colour token of each way that a game can end. */
export const endings = [
  ["won", "filled the board", "player"],
  ["starved", "starved", "series-2"],
  ["body", "ran into itself", "series-3"],
  ["wall", "hit the wall", "series-5"],
];

/** What is left to chart once a player nearly always wins: the field of history, and a title. */
export const afterWinning = ["moves_per_win", "Moves to fill the board"];

export function remark({ win_rate: wins, moves_per_win: moves }) {
  return wins ? `wins ${percent(wins)}, in ${number(moves)} moves` : "";
}
