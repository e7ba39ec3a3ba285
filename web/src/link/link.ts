import { Link } from "../../client/link";
import { absolute } from "../address";

/** As long as a person would wait for an answer. */
const PATIENCE_MS = 20_000;

/** The page's one connection, for whoever is signed in, or for nobody. */
export const link = new Link(absolute(""), PATIENCE_MS);
