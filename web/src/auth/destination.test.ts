import { expect, test } from "vitest";
import { destination, loginFor } from "./destination";

const at = (address: string) => new URL(address, "http://localhost") as unknown as Location;

test("the login returns to the link, and keeps its secret out of the query", () => {
  const login = at(loginFor(at("/league/7?view=wide#secret=abc")));
  expect(login.search).not.toContain("abc");
  expect(destination(login)).toBe("/league/7?view=wide#secret=abc");
});

test.each(["//example.com", "/\\example.com", "https://example.com", "/login", ""])(
  "the login does not lead to %j",
  (next) => expect(destination(at(`/login?next=${encodeURIComponent(next)}`))).toBe("/"),
);
