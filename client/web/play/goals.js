// How far a stage's goals are from being met.

/**
 * Shots that miss add bubbles, which the server's count of those cleared leaves out, so the board itself is counted.
 * @type {(goal: Wire.GoalProgress, seat: Wire.SeatState) => number}
 */
export function stillToGo({ kind, done, target }, { score, board }) {
  if (kind === "clear" && "bubble" in board) return board.bubble.bubbles.length;
  return Math.max(0, target - (kind === "score" ? score : done));
}

/** @param {Wire.SeatState} seat */
export const goalsAreMet = (seat) => seat.goals.every((goal) => stillToGo(goal, seat) === 0);
