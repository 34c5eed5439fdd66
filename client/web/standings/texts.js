// The words of leaderboards.

import { phrases } from "../base/text.js";
import { COMMON } from "../ui/texts.js";

export const t = phrases({
  ...COMMON,
  aroundMe: ["Around me", "내 순위"],
  matches: [{ one: "{count} match", other: "{count} matches" }, "{count}경기"],
  nextPage: ["Next page", "다음 쪽"],
  noStandings: ["Nobody is here yet. Be the first!", "아직 아무도 없어요. 첫 주인공이 되어 보세요!"],
  notRanked: ["You are not in this table yet.", "아직 이 순위표에 없어요."],
  pastTheEnd: ["The table ends before this page.", "순위표가 이 쪽보다 앞에서 끝나요."],
  previousPage: ["Previous page", "이전 쪽"],
  registeredOnly: ["Only players with a password are listed.", "비밀번호를 설정한 플레이어만 표시돼요."],
});
