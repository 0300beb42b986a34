// In sessionStorage, so that a reload returns each tab to its own chat.

const keyOf = (storageName: string) => `agent-interface:chat:${storageName}`;

export function lastChat(storageName: string): string | null {
  try {
    return sessionStorage.getItem(keyOf(storageName));
  } catch {
    return null;
  }
}

export function rememberChat(storageName: string, id: string): void {
  try {
    sessionStorage.setItem(keyOf(storageName), id);
  } catch {
    // A reload then starts on a new chat.
  }
}
