'use client';

import 'agent-interface';
import { Agent } from '@earendil-works/pi-agent-core';
import { useEffect, useState } from 'react';
import { agentOptions, artifactSource, options, suggestions } from '../session.js';

export default function Page() {
  const [agents, setAgents] = useState();
  const [current, setCurrent] = useState(0);
  useEffect(() => setAgents([new Agent(agentOptions()), new Agent(agentOptions())]), []);
  if (!agents) return null;
  return (
    <>
      <button onClick={() => setCurrent(1 - current)}>Swap</button>
      <agent-interface
        session={agents[current]}
        artifactSource={artifactSource}
        options={options}
        suggestions={suggestions}
        noSettings
        style={{ height: '90vh' }}
      />
    </>
  );
}
