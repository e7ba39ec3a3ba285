import { useMe } from "../auth/signIn";
import { link } from "../link/link";
import type { Room } from "../protocol";
import { useAppDispatch, useAppSelector } from "../store";
import { Dialog } from "../ui/Dialog";
import { TextField } from "../ui/fields";
import { Form } from "../ui/Form";
import { nameOf } from "../ui/UserName";
import { listed } from "../ui/wording";
import { goToGame } from "./notices";
import { roomsHeard, seats, whyNoSeat } from "./rooms";

export function PasswordDialog({ room, onClose }: { room: Room; onClose(): void }) {
  const dispatch = useAppDispatch();
  const me = useMe();
  const newest = useAppSelector((state) => state.rooms.byId[room.id]) ?? room;
  async function join(form: FormData) {
    const kwargs = { id: room.id, password: String(form.get("password")) };
    dispatch(roomsHeard([await link.call("lobby.join", kwargs)]));
    goToGame(room.id);
  }
  if (newest.status !== "waiting" && !seats(newest, me.id)) {
    return (
      <Dialog title="Too late for a seat" onClose={onClose}>
        <p role="alert">{whyNoSeat(newest)}</p>
      </Dialog>
    );
  }
  return (
    <Dialog title="This game has a password" onClose={onClose}>
      <Form submit="Join" onSubmit={join} fieldOf={{ wrong_password: "password" }}>
        <TextField
          name="password"
          type="password"
          label="Password"
          hint={`Ask ${listed(room.players.map(nameOf))} for it.`}
          autoComplete="off"
          required
          data-autofocus
        />
      </Form>
    </Dialog>
  );
}
