// The words of Bubble.

import { phrases } from "../base/text.js";

export const t = phrases({
  exchange: ["Exchange with the next bubble", "다음 버블과 교체"],
  feed: ["Feed this bubble to the orb", "이 버블로 오브 충전"],
  hand: ["Loaded: {loaded}. Next: {next}.", "장전: {loaded}. 다음: {next}."],
  streak: ["Streak ×{count}", "연속 ×{count}"],
});
