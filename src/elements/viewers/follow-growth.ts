import type { ReactiveElement } from 'lit';

const SLACK = 8;

/** Keeps the end of a growing text in view, unless the reader has scrolled up from it. */
export function followGrowth(
  host: ReactiveElement & { streaming: boolean },
  scrollerOf: () => Element | undefined,
): void {
  let follows = true;
  let leftAt = 0;
  host.addController({
    hostUpdate() {
      const scroller = host.streaming && host.hasUpdated && scrollerOf();
      if (!scroller) return;
      const isAtEnd = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < SLACK;
      follows = isAtEnd || (follows && scroller.scrollTop >= leftAt);
    },
    hostUpdated() {
      const scroller = host.streaming && follows && scrollerOf();
      if (!scroller) return;
      scroller.scrollTop = scroller.scrollHeight;
      leftAt = scroller.scrollTop;
    },
  });
}
