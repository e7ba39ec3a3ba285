import { Upgrade } from "../account/SigningIn";
import { goTo } from "../address";
import { useMe } from "../auth/signIn";
import { link } from "../link/link";
import { Form } from "../ui/Form";
import { UserName } from "../ui/UserName";
import { useTitle } from "../ui/useTitle";

/** Where the link that `serve` prints leads. */
export function FirstAdmin({ code, onAppointed }: { code: string; onAppointed(): unknown }) {
  const me = useMe();
  useTitle("The first admin");

  async function appoint() {
    await link.call("auth.appoint", { link: code });
    await onAppointed();
    goTo("/admin", { replace: true });
  }

  return (
    <main className="page narrow stack">
      <h1>The first admin</h1>
      {me.guest ? (
        <>
          <p>A guest cannot be an admin, so make an account first.</p>
          <Upgrade />
        </>
      ) : (
        <div className="card padded">
          <Form submit="Become the admin" onSubmit={appoint}>
            <p>
              This link makes{" "}
              <b>
                <UserName user={me} />
              </b>{" "}
              an admin of this server, who can moderate it and promote others. It works once.
            </p>
          </Form>
        </div>
      )}
    </main>
  );
}
