/** Fetching an engine's script, also after that has failed. */

/** The scripts that were fetched again, by their first address. */
const refetched = new Map<string, Promise<unknown>>();
let attempts = 0;

/**
 * Runs an `import()`. Some browsers remember that one has failed for as long as the page lives, so
 * it is then tried under another address, made from the one that their message names.
 */
export async function imported<Module>(load: () => Promise<Module>): Promise<Module> {
  try {
    return await load();
  } catch (cause) {
    const address = /https?:\/\/\S+/.exec(String(cause))?.[0];
    if (!address) throw cause;
    const url = new URL(address);
    url.searchParams.set("attempt", String(++attempts));
    const module = refetched.get(address) ?? import(url.href);
    refetched.set(address, module);
    return (module as Promise<Module>).catch(() => {
      refetched.delete(address);
      throw new Error(`the engine could not be loaded: ${String(cause)}`, { cause });
    });
  }
}
