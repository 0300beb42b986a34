import type { ReactiveElement } from 'lit';

/** Starts `work` whenever the host is connected and has rendered, and aborts its signal when the host is taken out. */
export function whileConnected(host: ReactiveElement, work: (signal: AbortSignal) => void): void {
  let stay: AbortController | undefined;
  host.addController({
    hostConnected: () => host.requestUpdate(),
    hostUpdated() {
      if (stay || !host.isConnected) return;
      stay = new AbortController();
      work(stay.signal);
    },
    hostDisconnected() {
      stay?.abort();
      stay = undefined;
    },
  });
}
