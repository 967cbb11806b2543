// A frame gets stores of its own, so that no part of the app can read or change the visitor's saved work.

type Items = Map<string, string>;

const KEY = `tertium.frame${location.hash}`;
const PREFERENCES = "tertium.preferences";

/** The tab's real session storage, if it is not blocked. It carries the frame's edits over a reload. */
let keeper: Storage | undefined;
/** The app saves once more as it closes. */
let isForgotten = false;

export function isolateStorage(preferences: object): void {
  keeper = attempt(() => sessionStorage);
  const items: Items = attempt(() => new Map(JSON.parse(keeper?.getItem(KEY) ?? "[]"))) ?? new Map();
  items.set(PREFERENCES, JSON.stringify(preferences));
  const keep = () => {
    if (isForgotten) return;
    // If the latest edits do not fit, older ones must not come back in their place.
    keeper?.removeItem(KEY);
    attempt(() => keeper?.setItem(KEY, JSON.stringify([...items])));
    window.onbeforeunload = keeper?.getItem(KEY) ? null : (event) => event.preventDefault();
  };
  Object.defineProperties(window, {
    localStorage: { value: storageOf(items, keep) },
    sessionStorage: { value: storageOf(new Map(), () => {}) },
  });
}

export function forgetEdits(): void {
  keeper?.removeItem(KEY);
  isForgotten = true;
  window.onbeforeunload = null;
}

function storageOf(items: Items, onChange: () => void): Storage {
  return {
    get length() {
      return items.size;
    },
    key: (index) => [...items.keys()][index] ?? null,
    getItem: (key) => items.get(key) ?? null,
    setItem(key, value) {
      items.set(key, value);
      onChange();
    },
    removeItem(key) {
      items.delete(key);
      onChange();
    },
    clear() {
      items.clear();
      onChange();
    },
  };
}

function attempt<T>(job: () => T): T | undefined {
  try {
    return job();
  } catch {
    return undefined;
  }
}
