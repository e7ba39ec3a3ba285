import { Link } from "wouter";
import { absolute } from "../address";
import { Logo } from "../shell/Logo";
import { Copyable } from "../ui/Copyable";
import { LoopbackNote } from "../ui/LoopbackNote";
import { useTitle } from "../ui/useTitle";
import { InstallLine } from "./InstallLine";

const FIRST_BOT = `import random

def move(position):
    return random.choice(position.legal)`;

/** Open to all, signed in or not. */
export function KitScreen() {
  useTitle("Kit");
  return (
    <>
      <header className="topbar">
        <Link href="/" className="brand" aria-label="Hexzones">
          <Logo />
          <span>Hexzones</span>
        </Link>
      </header>
      <main className="page medium stack kit">
        <header>
          <h1>The kit</h1>
          <p className="muted">Small clients for writing a bot or a page that plays here.</p>
        </header>
        <LoopbackNote />
        <Python />
        <JavaScript />
        <section className="card padded stack" aria-labelledby="other">
          <h2 id="other">Other languages</h2>
          <p>
            Any WAMP library can connect to <code>{absolute("/ws").replace("http", "ws")}</code>.
            The <a href={absolute("/kit/schema.json")}>JSON Schema</a> describes every call and
            event, and <a href={absolute("/kit/index.json")}>index.json</a> lists these files for
            scripts.
          </p>
        </section>
      </main>
    </>
  );
}

function Python() {
  return (
    <section className="card padded stack" aria-labelledby="python">
      <h2 id="python">Python</h2>
      <p>Install it with Python 3.11 or newer, on Windows, macOS or Linux:</p>
      <InstallLine />
      <p className="note">
        If pip says that the environment is externally managed, first run{" "}
        <code>python3 -m venv env</code> and <code>.&nbsp;env/bin/activate</code>. If the command{" "}
        <code>hexzones</code> is not found afterwards, write <code>python -m hexzones</code>.
      </p>
      <p>
        Save this as <code>my_bot.py</code>:
      </p>
      <div className="lines">
        <Copyable label="A first bot" text={FIRST_BOT} />
      </div>
      <p>Try it against a random player, on your own computer:</p>
      <Copyable label="Command for a trial" text="hexzones bot my_bot.py" />
      <p>
        Then enter it in <Link href="/leagues">a league</Link>, with the league's number and a name
        of your own:
      </p>
      <Copyable
        label="Command for a league"
        text={`hexzones bot my_bot.py --url ${absolute("")} --league NUMBER --name NAME`}
      />
    </section>
  );
}

function JavaScript() {
  return (
    <section className="card padded stack" aria-labelledby="javascript">
      <h2 id="javascript">JavaScript</h2>
      <p>A page on any site can import the module:</p>
      <Copyable
        label="Import for a page"
        text={`import { Client } from "${absolute("/kit/hexzones.js")}";`}
      />
      <p>For Node or a bundler, install the package, which includes its types:</p>
      <Copyable
        label="Install the package"
        text={`npm install ${absolute("/kit/hexzones-client.tgz")}`}
      />
      <p>Then sign in:</p>
      <Copyable
        label="Sign in"
        text={`const client = await Client.guest("${absolute("")}", "Amber");`}
      />
    </section>
  );
}
