import { useEffect } from "react";
import { Redirect } from "wouter";
import { toasted } from "../shell/toasts";
import { useAppDispatch } from "../store";

export function BackToLobby({ reason }: { reason: string }) {
  const dispatch = useAppDispatch();
  useEffect(() => () => void dispatch(toasted({ text: reason })), [dispatch, reason]);
  return <Redirect to="/" replace />;
}
