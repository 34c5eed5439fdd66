// The entry for Node. It had no WebSocket before version 22, and cannot be told to give up on closing a dead one.

import WebSocket from "ws";
import { platform } from "./connection.js";

/** A socket that the other side never closes keeps the process alive for this long. */
const CLOSE_WITHIN_MS = 1000;

class Socket extends WebSocket {
  /**
   * @param {string} address
   * @param {string} protocol
   */
  constructor(address, protocol) {
    super(address, protocol, /** @type {WebSocket.ClientOptions} */ ({ closeTimeout: CLOSE_WITHIN_MS }));
  }
}

platform.WebSocket = /** @type {never} */ (Socket);

export * from "./index.js";
