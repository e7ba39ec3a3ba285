/** Seeks and rematch offers live on the server. A tab asks for a change, then reads them again. */
import { link } from "../link/link";
import { asRefusal } from "../link/refusal";
import type { Seek } from "../protocol";
import { toasted } from "../shell/toasts";
import type { Thunk } from "../store";
import { pendingHeard, seekAnswered, seekAsked } from "./pairing";

let fetches = 0;
let newestHeard = 0;
let lastChange = { replaced: new AbortController(), done: Promise.resolve() };

export const refreshPending =
  (signal?: AbortSignal): Thunk<Promise<void>> =>
  async (dispatch) => {
    const number = ++fetches;
    const pending = await link.call("lobby.pending", {}, signal);
    if (number < newestHeard) return;
    newestHeard = number;
    dispatch(pendingHeard(pending));
  };

/** Starts a search, or with null ends it. Changes reach the server in the order they were made. */
export const changeSeek =
  (seek: Seek | null): Thunk =>
  (dispatch) => {
    const replaced = new AbortController();
    const { signal } = replaced;
    async function send() {
      try {
        if (seek) await link.call("lobby.seek", seek, signal);
        else await link.call("lobby.unseek", {}, signal);
        await dispatch(refreshPending(signal));
      } catch (thrown) {
        if (!signal.aborted) dispatch(toasted({ text: asRefusal(thrown).message }));
      }
      if (!signal.aborted) dispatch(seekAnswered());
    }
    dispatch(seekAsked(seek));
    lastChange.replaced.abort();
    lastChange = { replaced, done: lastChange.done.then(send) };
  };

export const withdrawOffer =
  (game: string): Thunk<Promise<void>> =>
  async (dispatch) => {
    await link.call("lobby.leave", { id: game }).catch((thrown) => {
      // It had lapsed, or been accepted, a moment before.
      if (asRefusal(thrown).reason !== "forbidden") throw thrown;
    });
    await dispatch(refreshPending());
  };
