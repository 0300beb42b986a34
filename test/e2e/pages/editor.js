import '../../../src/elements/composer/message-editor.ts';
import { LiveReply, scriptedAgent } from '../../support/agent.js';

const editor = document.createElement('message-editor');
editor.session = scriptedAgent({ replies: [new LiveReply()] });
document.querySelector('main').append(editor);
