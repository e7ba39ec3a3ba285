import { Bell, BellOff } from "lucide-react";
import { Section } from "../account/Section";
import { useAction } from "../link/useAction";
import type { PushKind } from "../protocol";
import { Check } from "../ui/fields";
import { ALL_KINDS, KINDS } from "./push";
import { usePush } from "./usePush";

export function NotificationsSection() {
  const { obstacle, kinds, choose } = usePush();
  const { run, busy } = useAction();
  const isOn = !!kinds?.length;
  const set = (kind: PushKind, isWanted: boolean) =>
    run(() =>
      choose(ALL_KINDS.filter((each) => (each === kind ? isWanted : kinds?.includes(each)))),
    );
  return (
    <Section title="Notifications">
      <p className="muted">
        {obstacle ??
          "This browser can tell you what waits for you, while Hexzones is open on none of your devices."}
      </p>
      {!obstacle && isOn && (
        <fieldset className="stack">
          <legend className="unseen">Tell me when</legend>
          {ALL_KINDS.map((kind) => (
            <Check
              key={kind}
              label={KINDS[kind]}
              checked={kinds.includes(kind)}
              onChange={(event) => set(kind, event.target.checked)}
            />
          ))}
        </fieldset>
      )}
      {!obstacle && (
        <>
          <div className="row">
            <button
              className={isOn ? "button" : "button primary"}
              disabled={!kinds}
              aria-busy={busy}
              onClick={() => busy || run(() => choose(isOn ? [] : ALL_KINDS))}
            >
              {isOn ? <BellOff /> : <Bell />} Turn notifications {isOn ? "off" : "on"}
            </button>
          </div>
          <p className="note">
            With notifications on, you stay signed in on this browser. Logging out ends them.
          </p>
        </>
      )}
    </Section>
  );
}
