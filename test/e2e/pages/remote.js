import '../../../src/index.ts';
import { remoteChats } from '../../../src/remote/index.ts';

const chats = remoteChats({
  baseUrl: '/any/path',
  headers: { 'x-user': new URLSearchParams(location.search).get('user') },
});
const list = Object.assign(document.createElement('agent-session-list'), { chats });
const chat = document.createElement('agent-interface');
list.addEventListener('agent-session-change', ({ session }) => (chat.session = session));

const main = document.querySelector('main');
main.style.display = 'flex';
list.style.cssText = `flex:none;width:240px;display:${innerWidth < 500 ? 'none' : 'block'}`;
chat.style.cssText = 'flex:1;min-width:0;height:100%';
main.append(list, chat);
