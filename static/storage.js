// The browser's storage, which can be full or switched off. No answer depends on it.

export function read(storage, key, empty) {
  try {
    return JSON.parse(window[storage].getItem(key)) ?? empty;
  } catch {
    return empty;
  }
}

export function write(storage, key, value) {
  try {
    window[storage].setItem(key, JSON.stringify(value));
  } catch {
    // What was to be kept then lasts for this page only.
  }
}
