import '../../../src/index.ts';
import { remoteChats } from '../../../src/remote/index.ts';

const chats = remoteChats({ baseUrl: '/agent/chats', headers: { 'x-user': 'cluster' } });
const [latest] = await chats.list();
const chat = document.createElement('agent-interface');
chat.session = await (latest ? chats.open(latest.id) : chats.create());
chat.style.height = '100%';
document.querySelector('main').append(chat);
