// The words of the page’s frame.

import { phrases } from "../base/text.js";
import { COMMON } from "../ui/texts.js";

export const t = phrases({
  ...COMMON,
  crashed: ["Something went wrong in this page. Your progress is safe.", "페이지에 문제가 생겼어요. 기록은 안전해요."],
  roomClosed: ["The room was closed.", "방이 닫혔어요."],
  switchedElsewhere: [
    "Another tab changed the account. You are now {name}.",
    "다른 탭에서 계정이 바뀌었어요. 지금은 {name} 님이에요.",
  ],
  wasRemoved: ["The owner removed you from the room.", "방에서 강퇴됐어요."],
});
