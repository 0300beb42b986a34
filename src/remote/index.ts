export type { RemoteSession } from '../agents/session.js';
