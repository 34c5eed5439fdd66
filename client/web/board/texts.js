// The words on a board.

import { phrases } from "../base/text.js";

export const t = phrases({
  blocked: ["Blocked {amount}", "{amount} 방어"],
  bonus: ["Bonus +{points}", "보너스 +{points}"],
  fever: ["Fever!", "피버!"],
  praise1: ["Nice!", "좋아요!"],
  praise2: ["Great!", "멋져요!"],
  praise3: ["Superb!", "굉장해요!"],
  praise4: ["Dazzling!", "눈부셔요!"],
  praise5: ["Popfall!", "팝폴!"],
});
