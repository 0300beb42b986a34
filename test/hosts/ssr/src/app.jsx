import { Agent } from '@earendil-works/pi-agent-core';
import { useEffect, useRef, useState } from 'react';
import { agentOptions, artifactSource, options, suggestions } from './session.js';

const approveTools = globalThis.location?.search === '?ask' ? ['list_calls'] : undefined;

export function App() {
  const [agents] = useState(() => [new Agent(agentOptions()), new Agent(agentOptions())]);
  const [current, setCurrent] = useState(0);
  const chat = useRef(null);
  // React sets no properties on an element that it hydrates.
  useEffect(() => {
    Object.assign(chat.current, { session: agents[current], artifactSource, options });
  }, [agents, current]);
  return (
    <>
      <button onClick={() => setCurrent(1 - current)}>Swap</button>
      <agent-interface
        ref={chat}
        style={{ height: '90vh' }}
        suggestions={JSON.stringify(suggestions)}
        noSettings
        imageHosts="a.example b.example"
        approveTools={approveTools}
      />
    </>
  );
}
