import { useEffect, useEffectEvent } from "react";
import { v4 as uuid } from "uuid";
import { link } from "../link/link";
import { asRefusal } from "../link/refusal";
import { Emblem } from "../looks/Emblem";
import { toasted } from "../shell/toasts";
import { useAppDispatch } from "../store";
import { Dialog } from "../ui/Dialog";
import { seekChanged, type Seek } from "./pairing";
import { Terms } from "./Terms";

interface Props {
  seek: Seek;
  onClose(): void;
  onPlayComputer(): void;
}

/** Holds a quick-match ticket for as long as it is open. */
export function SeekDialog({ seek, onClose, onPlayComputer }: Props) {
  const dispatch = useAppDispatch();
  const giveUp = useEffectEvent((thrown: unknown) => {
    dispatch(toasted({ text: asRefusal(thrown).message }));
    onClose();
  });
  useEffect(() => {
    const leaving = new AbortController();
    dispatch(seekChanged(seek));
    const asked = link
      .call("lobby.seek", { ...seek, id: uuid() }, leaving.signal)
      .catch((thrown) => {
        if (!leaving.signal.aborted) giveUp(thrown);
      });
    return () => {
      leaving.abort();
      dispatch(seekChanged(null));
      asked.then(() => link.call("lobby.unseek")).catch(() => {});
    };
  }, [dispatch, seek]);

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
