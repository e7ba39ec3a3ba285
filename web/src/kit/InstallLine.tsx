import { useEffect, useState } from "react";
import { absolute } from "../address";
import { Copyable } from "../ui/Copyable";

/** The line that installs this server's Python kit, whose name changes with the server's code. */
export function InstallLine() {
  const [wheel, setWheel] = useState<string | Error>();
  useEffect(() => {
    fetch(absolute("/kit/index.json"))
      .then((answer) => answer.json())
      .then((index: { python: string }) => setWheel(index.python.split("/").pop()), setWheel);
  }, []);
  if (wheel instanceof Error) {
    return (
      <p className="fault" role="alert">
        The server did not send the line that installs the kit. Reload to try again.
      </p>
    );
  }
  if (!wheel) return <div className="loading" role="status" aria-label="Loading" />;
  // The address is the page's own, which is known to reach the server.
  return <Copyable label="Install the kit" text={`pip install ${absolute(`/kit/${wheel}`)}`} />;
}
