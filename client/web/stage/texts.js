// The words of a stage.

import { phrases } from "../base/text.js";
import { COMMON } from "../ui/texts.js";

export const t = phrases({
  ...COMMON,
  finishNow: ["Finish and keep the win", "클리어하고 끝내기"],
  healthLeft: ["{count} health left", "체력 {count} 남음"],
  loseTry: ["The moves of this try will be lost.", "이번 도전의 진행 상황이 사라져요."],
  newBest: ["New best!", "최고 기록!"],
  nextStage: ["Next stage", "다음 스테이지"],
  playAgain: ["Play again", "다시 하기"],
  restart: ["Start over", "처음부터"],
  score: ["Score", "점수"],
  stageLost: ["Not this time", "아쉬워요"],
  stageWon: ["Stage clear!", "스테이지 클리어!"],
  toGo: ["{count} to go", "{count} 남음"],
});
