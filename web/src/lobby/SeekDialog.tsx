import { Emblem } from "../looks/Emblem";
import type { Seek } from "../protocol";
import { Dialog } from "../ui/Dialog";
import { Terms } from "./Terms";

interface Props {
  seek: Seek;
  onClose(): void;
  onPlayComputer(): void;
}

export function SeekDialog({ seek, onClose, onPlayComputer }: Props) {
  return (
    <Dialog title="Looking for an opponent" onClose={onClose}>
      <div className="centred stack waiting">
        <Emblem kind={seek.kind} />
        <p className="muted">
          <Terms {...seek} />
        </p>
      </div>
      <div className="row fill">
        <button className="button large" onClick={onClose} data-autofocus>
          Cancel
        </button>
        <button className="button large" onClick={onPlayComputer}>
          Play the computer
        </button>
      </div>
    </Dialog>
  );
}
