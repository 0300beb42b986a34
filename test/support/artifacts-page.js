// The page of the download test and benchmark: a panel alone, on a transcript that the test gives it.
import { httpArtifacts } from '../../src/artifacts/source/http-source.ts';
import '../../src/elements/artifacts/panel/artifact-panel.ts';
import { scriptedAgent, toolResult } from './agent.js';

window.showArtifact = (artifact, baseUrl = '/artifact') => {
  localStorage.setItem('agent-interface.artifact-panel', '{"collapsed":false}');
  const panel = document.createElement('artifact-panel');
  panel.session = scriptedAgent({ messages: [toolResult('sql', '', { details: { artifact } })] });
  panel.artifactSource = httpArtifacts({ baseUrl, headers: { 'x-token': 'case-a' } });
  document.querySelector('main').replaceChildren(panel);
};
