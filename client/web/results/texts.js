// The words of results.

import { phrases } from "../base/text.js";
import { COMMON } from "../ui/texts.js";

export const t = phrases({
  ...COMMON,
  findAnother: ["Find another", "새 상대 찾기"],
  matchDrawn: ["A draw", "무승부"],
  matchLost: ["Defeat", "패배"],
  matchWon: ["Victory!", "승리!"],
  matchWonBy: ["{name} wins!", "{name} 님 승리!"],
  offerPassword: [
    {
      one: "Keep your wins on any device.",
      other: "{count} wins as a guest! If this browser forgets you, they are gone.",
    },
    "게스트로 {count}승! 브라우저 데이터가 지워지면 기록도 사라져요.",
  ],
  roundsWon: [{ one: "{count} round", other: "{count} rounds" }, "{count}승"],
  unratedBot: ["Matches with bots are unrated.", "봇과의 경기는 레이팅에 반영되지 않아요."],
  unratedPair: [
    "Unrated: rematches do not count, nor do many matches in a day with one rival.",
    "레이팅 미반영: 재대결과, 같은 상대와 하루에 여러 번 한 경기는 반영되지 않아요.",
  ],
});
