// What the page remembers. A browser may block localStorage or find it full, and then the tab's
// history, which outlives a reload, has to do.

const ofTab = { ...(history.state as Record<string, unknown> | null) };

/** For this tab alone. */
export const tab = {
  get: <T>(key: string) => ofTab[key] as T | undefined,
  set(key: string, value: unknown): void {
    ofTab[key] = value;
    history.replaceState(ofTab, '');
  },
};

/** For every tab, and for later visits. */
export const browser = {
  keys: () => [
    ...new Set([...Object.keys(ofTab), ...(unlessBlocked(() => Object.keys(localStorage)) ?? [])]),
  ],
  get: <T>(key: string) =>
    tab.get<T>(key) ??
    unlessBlocked(() => (JSON.parse(localStorage.getItem(key)!) as T) ?? undefined),
  /** Gives false if only this tab will remember it. */
  set(key: string, value: unknown): boolean {
    const isSaved =
      unlessBlocked(() => (localStorage.setItem(key, JSON.stringify(value)), true)) ?? false;
    if (!isSaved || key in ofTab) tab.set(key, value);
    return isSaved;
  },
  remove(key: string): void {
    if (key in ofTab) tab.set(key, undefined);
    unlessBlocked(() => localStorage.removeItem(key));
  },
};

function unlessBlocked<T>(useStorage: () => T): T | undefined {
  try {
    return useStorage();
  } catch {
    return undefined;
  }
}
