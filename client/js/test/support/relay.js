// Stands between a client and the server, message by message, so that a test can lose or spoil exactly one.

import { EventEmitter, once } from "node:events";
import { createServer, request } from "node:http";
import { WebSocket, WebSocketServer } from "ws";

/** Emits `seen` after each message, socket and HTTP request. */
export class Relay extends EventEmitter {
  /** Each gives the message to pass on, or nothing to lose it. */
  up = (message) => message;
  down = (message) => message;
  /** What the client sent, with requests unwrapped. */
  sent = [];
  /** The paths asked for, `/ws` included. */
  paths = [];
  /** Answers HTTP in the server's place, and turns sockets away. */
  answerWith = null;
  /** The page that the server is told of, as a browser would. */
  origin = undefined;
  #pairs = new Set();
  #http;

  static async start(server) {
    const relay = new Relay();
    const sockets = new WebSocketServer({ noServer: true });
    relay.#http = createServer((incoming, outgoing) => {
      const { method, headers, url: path } = incoming;
      relay.#note(relay.paths, path);
      if (relay.answerWith) return outgoing.writeHead(relay.answerWith, { "content-type": "text/html" }).end("<p>Hi");
      const forward = request({ host: "127.0.0.1", port: server.port, path, method, headers, agent: false }, (answer) =>
        answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers)),
      );
      incoming.pipe(forward).on("error", () => outgoing.destroy());
    });
    relay.#http.on("upgrade", (incoming, stream, head) => {
      relay.#note(relay.paths, incoming.url);
      if (relay.answerWith) return stream.destroy();
      const far = new WebSocket(`ws://127.0.0.1:${server.port}/ws`, "popfall.v1.json", { origin: relay.origin });
      far.on("error", () => stream.destroy());
      far.on("open", () => sockets.handleUpgrade(incoming, stream, head, (near) => relay.#join(near, far)));
    });
    await once(relay.#http.listen(0, "127.0.0.1"), "listening");
    relay.url = `http://127.0.0.1:${relay.#http.address().port}/`;
    return relay;
  }

  #join(near, far) {
    const pair = { near, far };
    this.#pairs.add(pair);
    const carry = (from, to, filter, log) =>
      from.on("message", (data) => {
        if (!this.#pairs.has(pair)) return;
        const message = JSON.parse(data);
        const passed = this[filter](structuredClone(message));
        if (passed) to.send(JSON.stringify(passed));
        this.#note(log, message.request?.message ?? message);
      });
    carry(near, far, "up", this.sent);
    carry(far, near, "down", []);
    near.on("error", () => {}).on("close", () => far.terminate());
    far.on("close", (code, reason) => (code === 1006 || code === 1005 ? near.terminate() : near.close(code, reason)));
  }

  #note(log, entry) {
    log.push(entry);
    this.emit("seen");
  }

  async until(isSo) {
    while (!isSo()) await once(this, "seen");
  }

  /** The bodies of the client's messages of one kind. */
  asked(kind) {
    return this.sent.flatMap((message) => message[kind] ?? []);
  }

  /** Loses everything from the server while `work` runs and until `count` answers have come, and then the socket. */
  async loseAnswers(count, work) {
    this.down = ({ answer }) => void (answer && count--);
    work();
    await this.until(() => count === 0);
    this.cut();
  }

  /** Breaks the sockets, and carries the next ones faithfully. */
  cut() {
    for (const { near, far } of this.#pairs) for (const socket of [near, far]) socket.terminate();
    this.#pairs.clear();
    this.up = this.down = (message) => message;
  }

  /** Keeps the client away until `letBack`. */
  async keepAway(client) {
    this.answerWith = 502;
    this.cut();
    await client.until(() => client.status === "reconnecting");
  }

  async letBack(client) {
    this.answerWith = null;
    client.wake();
    await client.until(() => client.status === "online");
  }

  stop() {
    this.cut();
    this.#http.close();
    this.#http.closeAllConnections();
  }
}
