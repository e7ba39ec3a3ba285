import { Settings2 } from "lucide-react";
import { useState } from "react";
import { useAppDispatch, useAppSelector } from "../store";
import { Dialog } from "../ui/Dialog";
import { Check, Segments } from "../ui/fields";
import { prefer, type Preferences } from "./preferences";

export function PreferencesButton() {
  const dispatch = useAppDispatch();
  const { theme, sound } = useAppSelector((state) => state.preferences);
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <button
        className="button icon"
        aria-label="Preferences"
        title="Preferences"
        onClick={() => setOpen(true)}
      >
        <Settings2 />
      </button>
      {isOpen && (
        <Dialog title="Preferences" onClose={() => setOpen(false)}>
          <Segments<Preferences["theme"]>
            label="Theme"
            value={theme}
            onChange={(theme) => dispatch(prefer({ theme }))}
            choices={[
              ["device", "As the device"],
              ["light", "Light"],
              ["dark", "Dark"],
            ]}
          />
          <Check
            label="Sounds"
            checked={sound}
            onChange={(event) => dispatch(prefer({ sound: event.target.checked }))}
          />
        </Dialog>
      )}
    </>
  );
}
