import { WifiOff, X } from "lucide-react";
import { useEffect } from "react";
import { Link, useLocation } from "wouter";
import { Reminders } from "../lobby/Reminders";
import { useAppDispatch, useAppSelector } from "../store";
import { dismissed, type Toast } from "./toasts";

const TOAST_MS = 10_000;
const INVITING_TOAST_MS = 60_000;

/** What floats over every screen: a lost connection, what the user waits for, and passing news. */
export function Messages() {
  const lost = useAppSelector((state) => state.session.link === "lost");
  const toasts = useAppSelector((state) => state.toasts);
  return (
    <div className="messages" aria-live="polite">
      {lost && (
        <p className="toast lost" role="alert">
          <WifiOff /> Connection lost. Reconnecting…
        </p>
      )}
      <Reminders />
      {toasts.map((toast) => (
        <Message key={toast.text} toast={toast} />
      ))}
    </div>
  );
}

function Message({ toast }: { toast: Toast }) {
  const dispatch = useAppDispatch();
  const [path] = useLocation();
  const isFollowed = path === toast.link?.href;
  const dismiss = () => dispatch(dismissed(toast.text));
  useEffect(() => {
    const stay = isFollowed ? 0 : toast.link ? INVITING_TOAST_MS : TOAST_MS;
    const timer = setTimeout(() => dispatch(dismissed(toast.text)), stay);
    return () => clearTimeout(timer);
  }, [dispatch, toast, isFollowed]);
  return (
    <p className="toast">
      <span>{toast.text}</span>
      {toast.link && <Link href={toast.link.href}>{toast.link.text}</Link>}
      <button className="button icon" aria-label="Dismiss" onClick={dismiss}>
        <X />
      </button>
    </p>
  );
}
