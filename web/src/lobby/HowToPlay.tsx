import { useKinds } from "../link/queries";

/** The rules, for reading before a game begins. */
export function HowToPlay({ kind }: { kind: string }) {
  const { rules } = useKinds()(kind);
  return (
    <section className="card padded">
      <h2>How to play</h2>
      <p className="muted">{rules}</p>
    </section>
  );
}
