// Finds swaps as a player does, by looking.

function makesLine(rows, { from, to }) {
  const colors = rows.map((row) => row.map((piece) => piece.match(/[ROYGCBPW]/)?.[0] ?? "."));
  [colors[from.row][from.col], colors[to.row][to.col]] = [colors[to.row][to.col], colors[from.row][from.col]];
  const columns = colors[0].map((_, col) => colors.map((row) => row[col]));
  return [...colors, ...columns].some((line) => /(\w)\1\1/.test(line.join("")));
}

/** A swap of two coloured pieces that does, or does not, make a line. */
export function findSwap({ rows }, matching = true) {
  const movable = ({ col, row }) => /^[ROYGCBPW]/.test(rows[row]?.[col] ?? "");
  const cells = rows.flatMap((pieces, row) => pieces.map((_, col) => ({ col, row })));
  const pairs = cells.flatMap((from) =>
    [
      { ...from, col: from.col + 1 },
      { ...from, row: from.row + 1 },
    ].map((to) => ({ from, to })),
  );
  const differ = ({ from, to }) => rows[from.row][from.col] !== rows[to.row][to.col];
  const special = ({ col, row }) => rows[row][col].length > 1 || rows[row][col] === "*";
  const bomb = ({ col, row }) => rows[row]?.[col] === "*";
  const plain = pairs.find(
    (pair) => movable(pair.from) && movable(pair.to) && differ(pair) && makesLine(rows, pair) === matching,
  );
  // A board's only move may be a pair of special pieces.
  return (
    plain ??
    pairs.find(
      ({ from, to }) =>
        (bomb(from) && movable(to)) ||
        (bomb(to) && movable(from)) ||
        (movable(from) && movable(to) && special(from) && special(to)),
    )
  );
}
