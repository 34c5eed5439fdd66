// The words of Swap.

import { phrases } from "../base/text.js";

export const t = phrases({
  cell: ["{piece}, column {col}, row {row}", "{piece}, {col}열 {row}행"],
  cellSelected: ["Selected {piece}, column {col}, row {row}", "{piece} 선택됨, {col}열 {row}행"],
  combo: ["Combo ×{count}", "콤보 ×{count}"],
  shuffle: ["Shuffle!", "섞는 중!"],
});
