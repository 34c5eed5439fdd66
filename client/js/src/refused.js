// The one kind of error that a request ends in.

/** The causes that the SDK finds by itself. Every other code is the server's. */
const OWN = {
  unreachable: "The server cannot be reached.",
  no_answer: "The connection broke before the answer came. The request may have been carried out.",
  socket_blocked: "The server answers, but refuses the WebSocket. Check its allowed origins, and any proxy.",
  replaced: "The account connected somewhere else.",
  closed: "The client is not connected.",
  game_gone: "The game is no longer followed on this connection.",
};

export class Refused extends Error {
  name = "Refused";

  /**
   * @param {string} code a stable word, such as `room_full`
   * @param {string} [message] an English sentence
   */
  constructor(code, message = OWN[/** @type {keyof typeof OWN} */ (code)] ?? code) {
    super(message);
    this.code = code;
  }
}
