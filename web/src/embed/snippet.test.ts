import { expect, test } from "vitest";
import { snippet } from "./snippet";

test("a league's name stays text in the HTML that is pasted into another site", () => {
  expect(snippet("/league/7", '"><script>&')).toContain(
    '<iframe src="http://localhost/embed/league/7" title="&#34;&#62;&#60;script&#62;&#38;" ',
  );
});
