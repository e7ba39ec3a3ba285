import { ORIGIN } from "../address";

const LOOPBACK = /^(localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1\])$/;

/** Goes with an address that is meant for others, and says so if they cannot reach it. */
export function LoopbackNote() {
  if (!LOOPBACK.test(new URL(ORIGIN).hostname)) return null;
  return (
    <p className="note">
      This address works only on this computer. For others, start the server with{" "}
      <code>--host&nbsp;0.0.0.0</code> and open the network address that it prints.
    </p>
  );
}
