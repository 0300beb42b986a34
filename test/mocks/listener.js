// A TCP and a UDP listener on loopback, which count whatever reaches them, be it only a connection.
import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { createServer } from 'node:net';

const heardByPort = new Map();

async function listen() {
  const heard = [];
  const tcp = createServer((socket) => {
    const index = heard.push('connection') - 1;
    socket.unref().on('error', () => undefined);
    socket.once('data', (data) => {
      heard[index] = String(data).split('\r\n')[0];
      socket.end('HTTP/1.1 204 No Content\r\nConnection: close\r\n\r\n');
    });
  });
  const udp = createSocket('udp4', () => heard.push('datagram'));
  await Promise.all([
    once(tcp.listen(0, '127.0.0.1').unref(), 'listening'),
    once(udp.bind(0, '127.0.0.1').unref(), 'listening'),
  ]);
  heardByPort.set(tcp.address().port, heard);
  return { port: tcp.address().port, udpPort: udp.address().port };
}

export default async (request, response) => {
  const port = Number(new URL(request.url, 'http://mock').searchParams.get('port'));
  response.end(JSON.stringify(port ? heardByPort.get(port) : await listen()));
};
