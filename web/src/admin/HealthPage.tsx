import { useState } from "react";
import { Link } from "wouter";
import { Section } from "../account/Section";
import type { ServerHealth } from "../protocol";
import { Placeholder } from "../ui/Placeholder";
import { capitalised, counted } from "../ui/wording";
import { paceBetween } from "./load";
import { admin } from "./queries";

const EVERY_MS = 5000;

export function HealthPage() {
  const { data, error } = admin.useHealthQuery(undefined, { pollingInterval: EVERY_MS });
  if (!data || error) return <Placeholder error={error} />;
  return (
    <>
      {data.openReports > 0 && (
        <Link className="button soft large" href="/admin/reports">
          {counted(data.openReports, "open report")}
        </Link>
      )}
      <Section title="Services">
        <ul className="row">
          {Object.entries(data.services).map(([name, isUp]) => (
            <li key={name} className={isUp ? "tag good" : "tag bad"}>
              {capitalised(name)}: {isUp ? "up" : "down"}
            </li>
          ))}
        </ul>
      </Section>
      <Section title="Load">
        <Load now={data} />
      </Section>
    </>
  );
}

function Load({ now }: { now: ServerHealth }) {
  const [[before, latest], setReadings] = useState([now, now] as const);
  if (now !== latest) setReadings([latest, now]);
  const { load } = now;
  if (!load) return <p className="fault">The figures did not come in time.</p>;
  const pace = paceBetween(before, now);
  const figures = [
    ["Connections", load.connections],
    ["Games in play", load.games],
    ["Moves a minute", pace?.movesPerMinute],
    ["Time for a move", pace?.moveMs, " ms"],
    ["Memory", load.memoryBytes && load.memoryBytes / 1e6, " MB"],
    ["Calls turned away", load.unavailable],
  ] as const;
  return (
    <>
      <dl className="figures">
        {figures.map(([name, value, unit = ""]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value == null ? "–" : Math.round(value).toLocaleString() + unit}</dd>
          </div>
        ))}
      </dl>
      <p className="note">
        Moves are those of the last {EVERY_MS / 1000} seconds. Calls that were turned away as
        unavailable count from the server's start. Memory leaves out the database.
      </p>
    </>
  );
}
