import { useEffect, useState } from "react";
import { Client } from "../../client/client";
import { absolute } from "../address";
import type { Catalog } from "../protocol";

const LOOK_MS = 400;

/** The catalog, again whenever its draft is saved. The page's own link is not used: it changes hands. */
export function useDraft(): Catalog | undefined {
  const [catalog, setCatalog] = useState<Catalog>();
  useEffect(() => {
    const client = new Client(absolute(""), "", "", { patience: 24 * 3600 });
    async function watch() {
      await client.connect();
      for (;;) {
        const now = await client.call("catalog");
        setCatalog((old) => (old && old.draft?.revision === now.draft?.revision ? old : now));
        if (!now.draft) return;
        await new Promise((resolve) => setTimeout(resolve, LOOK_MS));
      }
    }
    watch().catch(() => {}); // It ends with the client.
    return () => client.close();
  }, []);
  return catalog;
}
