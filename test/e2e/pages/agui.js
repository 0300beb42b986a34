import '../../../src/index.ts';
import { aguiSession } from '../../../src/remote/index.ts';
import { openStorage } from '../../../src/storage/index.ts';
import { askUserTool } from '../../../src/tools/index.ts';
import { tool } from '../../support/agent.js';

const storage = openStorage({ name: 'agui' });
const create = () => aguiSession({ url: '/agent', tools: [askUserTool(), tool('page_title', () => 'Sales board')] });
const [saved] = await storage.chats.list();
const session = saved ? await storage.chats.restore(saved.id, create) : create();
window.flush = () => storage.chats.persist(session).flush();
await window.flush();
document.querySelector('main').append(Object.assign(document.createElement('agent-interface'), { session }));
