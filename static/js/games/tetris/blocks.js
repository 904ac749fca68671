// Painters for cells. They work in tiles.
import { token } from "../../theme.js";
import { COLUMNS, PIECES } from "./match.js";

const SEAM = 0.04;

export const colourOf = (piece) => token(`piece-${piece.toLowerCase()}`);

/** `plain` cells have no seam and no corners, for where a tile is only a few pixels. */
export function fillCells(pen, cells, colour, plain = false) {
  pen.beginPath();
  for (const [x, y] of cells) {
    if (plain) pen.rect(x, y, 1, 1);
    else pen.roundRect(x + SEAM, y + SEAM, 1 - 2 * SEAM, 1 - 2 * SEAM, 0.14);
  }
  pen.fillStyle = colour;
  pen.fill();
}

/** One line round all of `cells`. */
export function outlineCells(pen, cells, colour, width) {
  const has = (x, y) => cells.some((cell) => cell[0] === x && cell[1] === y);
  const edge = (x, y, dx, dy) => {
    pen.moveTo(x, y);
    pen.lineTo(x + dx, y + dy);
  };
  pen.beginPath();
  for (const [x, y] of cells) {
    if (!has(x, y - 1)) edge(x, y, 1, 0);
    if (!has(x, y + 1)) edge(x, y + 1, 1, 0);
    if (!has(x - 1, y)) edge(x, y, 0, 1);
    if (!has(x + 1, y)) edge(x + 1, y, 0, 1);
  }
  pen.lineWidth = width;
  pen.strokeStyle = colour;
  pen.stroke();
}

/** `rowAt(row)` is where to draw a row, or null to leave it out. `colour` replaces the pieces'. */
export function fillBoard(pen, board, { plain, colour, rowAt = (row) => row }) {
  const groups = Array.from(PIECES, () => []);
  board.forEach((piece, index) => {
    const y = piece ? rowAt(Math.floor(index / COLUMNS)) : null;
    if (y !== null) groups[colour ? 1 : piece].push([index % COLUMNS, y]);
  });
  groups.forEach((cells, piece) => {
    if (cells.length) fillCells(pen, cells, colour ?? colourOf(PIECES[piece]), plain);
  });
}

/** A piece on its way: `turns`, `shift` and `fall` may be fractions. */
export function fillPiece(pen, match, move, [turns, shift, fall], plain) {
  const piece = match.pieces[move];
  const { turns: shapes, pivot } = match.record.shapes[piece];
  pen.save();
  pen.translate(pivot[0] + shift, pivot[1] + fall);
  pen.rotate((turns * Math.PI) / 2);
  pen.translate(-pivot[0], -pivot[1]);
  fillCells(pen, shapes[0], colourOf(piece), plain);
  pen.restore();
}
