// A page whose `preview(artifact)` opens the dialog on the server at `/artifact`.
import { openExplorer } from '../../src/elements/explorer/dialog/explorer-dialog.ts';
import { httpArtifacts } from '../../src/index.ts';

const chat = document.createElement('agent-interface');
chat.artifactSource = httpArtifacts({ baseUrl: '/artifact', headers: () => ({ 'x-token': 'case' }) });
document.querySelector('main').append(chat);
window.preview = (artifact) => void openExplorer(chat.env, artifact);
