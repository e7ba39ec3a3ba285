import { expect, test } from "vitest";
import { editable, withLinks } from "./rosterText";

const row = (name: string, id: string | null) => ({
  name,
  id,
  seed: null,
  code: "BCD",
  user: null,
});

test("a roster is edited with its header, and only the columns in use", () => {
  expect(editable([row("Team, Blue", "7"), row('The "A" team', null)])).toBe(
    'name,id\n"Team, Blue",7\n"The ""A"" team",\n',
  );
});

test("a name or an id stays text in a spreadsheet", () => {
  const text = withLinks([row("=1+1", "007")], ({ code }) => `/#code=${code}`, "\t");
  expect(text).toBe("name\tid\tcode\tlink\n'=1+1\t'007\tBCD\t/#code=BCD\n");
});
