import { link } from "../link/link";
import type { Room } from "../protocol";
import { useAppDispatch } from "../store";
import { Dialog } from "../ui/Dialog";
import { TextField } from "../ui/fields";
import { Form } from "../ui/Form";
import { nameOf } from "../ui/UserName";
import { listed } from "../ui/wording";
import { goToGame } from "./notices";
import { roomsHeard } from "./rooms";

export function PasswordDialog({ room, onClose }: { room: Room; onClose(): void }) {
  const dispatch = useAppDispatch();
  async function join(form: FormData) {
    const kwargs = { id: room.id, password: form.get("password") };
    dispatch(roomsHeard([await link.call<Room>("lobby.join", kwargs)]));
    goToGame(room.id);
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
