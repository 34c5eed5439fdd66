// `npm run generate` writes this from the JSDoc in src.
/** @import * as Wire from "../src/wire.js" */
/** @param {Wire.Board} board */
export function checksum(board: Wire.Board): number;
import type * as Wire from "../src/wire.js";
