import { expect, test } from "vitest";
import { unglued } from "./address";

const opened = (address: string) => unglued(new URL(address, "http://localhost"));
const LINKS = ["/game/0f-7a", "/leagues", "/league/7#secret=0123456789abcdef0123"];

test.each(["", ".", "...", ",", ").", "!", ">", '"', "”", "。", " see you", ".Come"])(
  "a link with %j glued to it opens its page",
  (glued) => expect(LINKS.map((link) => opened(link + glued))).toEqual(LINKS),
);

test.each(["/login?next=%2Fgame%2F7", "/league/7#secret=chosen.by.hand."])(
  "%s is left as it is",
  (link) => expect(opened(link)).toBe(link),
);
