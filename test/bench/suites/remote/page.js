import 'agent-interface';
import { remoteChats } from 'agent-interface/remote';

const chats = remoteChats({ baseUrl: '/chats' });
let element;

export function mount(session) {
  element = Object.assign(document.createElement('agent-interface'), { session });
  element.style.height = '100%';
  document.querySelector('main').append(element);
}

export const open = async (id) => mount(await chats.open(id));
export const send = () => element.sendMessage('Go on.');
