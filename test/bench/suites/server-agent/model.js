// A model behind OpenAI's protocol. A prompt of "500 20" gets 500 tokens, 20 a second; with a rate of 0, all it can take.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { setImmediate as nextTask, setTimeout as sleep } from 'node:timers/promises';

export const tokenAt = (index) => ` w${index % 997}`;

const frame = (delta, finish = null) =>
  `data: ${JSON.stringify({ id: 'r', model: 'scripted', choices: [{ index: 0, delta, finish_reason: finish }] })}\n\n`;

async function answer(request, response) {
  const { content } = (await json(request)).messages.at(-1);
  const [tokens, rate] = (content[0].text ?? content).split(' ').map(Number);
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  const start = performance.now();
  for (let index = 0; index < tokens; index++) {
    if (!response.write(frame({ content: tokenAt(index) }))) await once(response, 'drain');
    if (rate > 0) await sleep(Math.max(0, start + ((index + 1) * 1000) / rate - performance.now()));
    else if (index % 10 === 0) await nextTask();
  }
  response.end(`${frame({}, 'stop')}data: [DONE]\n\n`);
}

export async function startModel() {
  const server = createServer((request, response) => void answer(request, response));
  await once(server.listen({ port: 0, host: '127.0.0.1', backlog: 4096 }), 'listening');
  return { url: `http://127.0.0.1:${server.address().port}`, close: () => server.close().closeAllConnections() };
}
