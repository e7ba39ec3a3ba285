import { WebSocket } from "ws";

/** What `WebSocket` means in the build for Node, which has none of its own before version 22. */
export default class NodeSocket extends WebSocket {
  constructor(url, protocols) {
    // A server that never answers a goodbye must not keep the script alive.
    super(url, protocols, { closeTimeout: 1000 });
    // autobahn listens only for the close that follows, and an unheard error ends the process.
    this.on("error", () => {});
  }
}
