/**
 * Resolves in a later task, and before the next paint. It resolves to `false` if that task is the frame's own, so that
 * nothing more can be put off. A page in the background has timers but no frames, and only `scheduler` gets ahead of one.
 */
export const nextTask = (): Promise<boolean> =>
  new Promise((resolve) => {
    const beforeFrame = () => resolve(true);
    // A page may use the name for something of its own, such as a calendar.
    const { scheduler } = globalThis as { scheduler?: Partial<Scheduler> };
    if (scheduler?.postTask) void scheduler.postTask(beforeFrame, { priority: 'user-blocking' });
    else setTimeout(beforeFrame);
    requestAnimationFrame(() => resolve(false));
  });
