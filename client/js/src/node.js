// The entry for Node, which had no WebSocket of its own before version 22.

import WebSocket from "ws";
import { platform } from "./connection.js";

platform.WebSocket ??= /** @type {never} */ (WebSocket);

export * from "./index.js";
