// The words of a profile.

import { phrases } from "../base/text.js";
import { COMMON } from "../ui/texts.js";

export const t = phrases({
  ...COMMON,
  against: ["vs {names}", "상대: {names}"],
  all: ["All", "전체"],
  draw: ["Draw", "무"],
  history: ["Games played", "경기 기록"],
  loss: ["Loss", "패"],
  more: ["More", "더 보기"],
  noGames: ["No finished games yet.", "아직 끝난 게임이 없어요."],
  record: ["Won {wins} of {matches}", "{matches}전 {wins}승"],
  since: ["Since {date}", "{date} 가입"],
  stages: ["Stages", "스테이지"],
  win: ["Win", "승"],
});
