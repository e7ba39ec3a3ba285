// node serve.mjs PEER PORT MONGO_URL: prints "ready" once it listens.
// A move is written before it is sent, with the driver's default: no wait for the journal.
import { MongoClient } from "mongodb";

const [peer, port, mongo] = process.argv.slice(2);
const client = await MongoClient.connect(mongo, { ignoreUndefined: true });
const { serve } = await import(`./${peer}.mjs`);
await serve(Number(port), client.db().collection("games"));
console.log("ready");
