import { expect, test, vi } from "vitest";
import { Line } from "./line";

const [WELCOME, GOODBYE] = [2, 6];

test("a call between the router's goodbye and the socket's close may be repeated", async () => {
  const socket = { protocol: "wamp.2.json", send() {}, close() {} } as unknown as WebSocket;
  const receive = (...message: unknown[]) =>
    socket.onmessage!({ data: JSON.stringify(message) } as MessageEvent);
  vi.stubGlobal("WebSocket", function () {
    return socket;
  });
  const events = { onOpen: vi.fn(), onClose: vi.fn() };
  const line = new Line("http://127.0.0.1", null, events);
  socket.onopen!(new Event("open"));
  receive(WELCOME, 1, { roles: { broker: {}, dealer: {} } });
  expect(events.onOpen).toHaveBeenCalled();

  receive(GOODBYE, {}, "wamp.close.system_shutdown");
  await expect(line.call("catalog", {})).rejects.toMatchObject({ name: "unavailable" });
  await expect(line.subscribe("lobby.update", () => {})).rejects.toMatchObject({
    name: "unavailable",
  });
  line.close();
});
