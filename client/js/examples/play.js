// Plays a stage to its end: node play.js SERVER [STAGE]

import { Client } from "popfall";

const [address = "localhost:8080", stage] = process.argv.slice(2);
const client = await Client.connect(address, { bot: true });
try {
  const game = await client.playStage(stage ?? (await client.api.stages())[0].id);
  while (await game.turn()) {
    const isSwap = game.seat && "swap" in game.seat.board;
    const swap = isSwap ? await game.hint() : null;
    const angle = Math.round(Math.random() * 12000 - 6000);
    await game.play(swap ? { swap } : { shoot: { angle } }).catch((refused) => console.error(refused.message));
  }
  const { result } = await game.finished;
  const [{ won, score, stars }] = result.seats;
  console.log(`${won ? "Won" : "Lost"} ${game.stage} (${result.reason}): ${score} points, ${stars} stars`);
} finally {
  client.close();
}
