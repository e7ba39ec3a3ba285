import { expect, test } from "vitest";
import { optionFields, typedValue, unusualOptions } from "./schema";

const fields = optionFields({
  $defs: { Edge: { enum: ["hard", "wrap"], title: "Edge", type: "string" } },
  properties: {
    edgeRule: { $ref: "#/$defs/Edge", default: "hard" },
    size: { type: "integer", minimum: 3, default: 9, title: "Board size" },
    swap: { type: "boolean", default: true },
    limit: { anyOf: [{ type: "integer" }, { type: "null" }], default: null },
    holes: { type: "array", default: [] },
    motto: { type: "string", default: "" },
  },
});
const field = (name: string) => fields.find((each) => each.name === name)!;

test("each option of a plug-in gets a control that suits it", () => {
  expect(fields.map(({ label, control }) => [label, control])).toEqual([
    ["Edge rule", "choice"],
    ["Board size", "number"],
    ["Swap", "check"],
    ["Limit", "number"],
    ["Holes", "text"],
    ["Motto", "text"],
  ]);
  expect(field("edgeRule").choices).toEqual(["hard", "wrap"]);
});

test("what is typed reaches the server in the option's own type, and a blank not at all", () => {
  expect(typedValue(field("size"), "11")).toBe(11);
  expect(typedValue(field("holes"), '["a1"]')).toEqual(["a1"]);
  expect(typedValue(field("motto"), "12")).toBe("12");
  expect(typedValue(field("size"), " ")).toBeUndefined();
});

test("a room's terms name only the options that were changed", () => {
  const options = { edgeRule: "hard", size: 5, swap: false, limit: null, holes: [] };
  expect(unusualOptions(fields, options)).toEqual(["Board size: 5", "Swap: no"]);
});
