export const SIDE = 8;
export const [EMPTY, BLACK, WHITE] = [0, 1, 2];

const VERDICTS = { won: "The formula won", drawn: "A draw", lost: "The formula lost" };
const YOUR_VERDICTS = { ...VERDICTS, lost: "You won" };

/** a1 is 0, b1 is 1 and h8 is 63. */
export const indexOf = (name) => SIDE * (name[1] - 1) + "abcdefgh".indexOf(name[0]);

/** Its left, top and width, as shares of the board. */
export function square(name) {
  const index = indexOf(name);
  return [(index % SIDE) / SIDE, Math.floor(index / SIDE) / SIDE, 1 / SIDE];
}

/** The server's record of a game, unrolled so that any moment can be drawn. It judges nothing. */
export class Match {
  constructor(record) {
    const { start, moves, flips, colour, ending } = record;
    this.record = record;
    this.length = moves.length;
    this.over = ending !== "playing";
    [this.own, this.other] = colour === "black" ? [BLACK, WHITE] : [WHITE, BLACK];
    const painted = (board, names, disc) => {
      const next = board.slice();
      for (const name of names) next[indexOf(name)] = disc;
      return next;
    };
    // Entry n is the board after n moves.
    this.boards = [painted(painted(new Uint8Array(SIDE ** 2), start[0], BLACK), start[1], WHITE)];
    moves.forEach((move, n) => {
      const changed = move === "pass" ? [] : [move, ...flips[n]];
      this.boards.push(painted(this.boards[n], changed, n % 2 ? WHITE : BLACK));
    });
    this.counts = this.boards.map((board) =>
      [this.own, this.other].map((side) => board.filter((disc) => disc === side).length),
    );
  }

  /** The formula's, then its opponent's. */
  #discs(time) {
    return this.counts[Math.min(Math.floor(time), this.length)];
  }

  scoreAt(time) {
    return this.#discs(time)[0];
  }

  brief(time) {
    return this.#discs(time).join("–");
  }

  standing(move) {
    const [own, other] = this.#discs(move);
    const { colour, opponent, moves } = this.record;
    const pass = moves[move - 1] === "pass" ? ` · ${move % 2 ? "black" : "white"} passed` : "";
    if (opponent === "visitor") return `You ${other}, formula ${own}${pass}`;
    return `Formula${pass ? "" : ` (${colour})`} ${own}, ${opponent} ${other}${pass}`;
  }

  verdict() {
    const { ending, opponent } = this.record;
    const discs = this.#discs(this.length);
    const yours = opponent === "visitor" && ending === "lost";
    const verdict = (opponent === "visitor" ? YOUR_VERDICTS : VERDICTS)[ending];
    return `${verdict}, ${(yours ? discs.toReversed() : discs).join(" discs to ")}.`;
  }
}
