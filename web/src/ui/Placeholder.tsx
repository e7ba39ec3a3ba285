import { asRefusal } from "../link/refusal";

/** Stands in for what is still on its way, or says why it will not come. */
export function Placeholder({ error }: { error?: unknown }) {
  if (!error) return <div className="loading" role="status" aria-label="Loading" />;
  return (
    <p className="empty" role="alert">
      {asRefusal(error).message}
    </p>
  );
}
