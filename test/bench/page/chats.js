// Each chat has a real pi `session`, the same `messages` as plain text for other peers, and a `marker` at its end.
import { assistant, scriptedAgent, tool, toolCall, toolResult, user } from '../../support/agent.js';
import { times, Writer } from './text.js';

function chat(transcript, marker) {
  const messages = transcript.map(({ role, content }, index) => ({
    id: `${marker}-${index}`,
    role,
    text: content[0].text,
  }));
  const tools = [tool('fetch_rows', ({ bytes = 10 }) => 'one line of output\n'.repeat(bytes / 19))];
  return { marker, messages, session: scriptedAgent({ messages: transcript, tools }) };
}

const ending = (marker, text = '') => assistant(`${text}\n\nDone ${marker}`);

/** One turn of `count` tool calls, four to a message. */
function toolTurn(count, seed, resultOf) {
  const writer = new Writer(seed);
  const rounds = times(Math.ceil(count / 4), (round) => {
    const ids = times(Math.min(4, count - round * 4), (index) => `call-${round}-${index}`);
    return [
      assistant(ids.map((id) => toolCall('fetch_rows', { query: writer.words(12) }, id))),
      ...ids.map((id) => toolResult('fetch_rows', resultOf(writer, id), { toolCallId: id })),
    ];
  });
  return chat([user(writer.question()), ...rounds.flat(), ending('ENDOFTOOLS')], 'ENDOFTOOLS');
}

export const chats = {
  empty: () => chat([]),

  hello: () => chat([user('Hi'), ending('ENDOFHELLO')], 'ENDOFHELLO'),

  /** Questions of a line or two, and answers of about 1 KB of markdown. */
  history(count, seed = 1) {
    const writer = new Writer(seed);
    const marker = `ENDOFCHAT${seed}X`;
    const answer = () => writer.markdown(writer.between(200, 1500));
    const earlier = times(count - 1, (index) => (index % 2 ? assistant(answer()) : user(writer.question())));
    return chat([...earlier, ending(marker, answer())], marker);
  },

  oneMessage: (characters, seed) =>
    chat([user('Tell me everything.'), ending('ENDOFMESSAGE', new Writer(seed).markdown(characters))], 'ENDOFMESSAGE'),

  /** A question and an answer for each of the given calls of `show_chart`. */
  charts(calls) {
    const writer = new Writer(1);
    const turns = calls.flatMap(({ args, result }, index) => [
      user(writer.question()),
      assistant([toolCall('show_chart', args, `call-${index}`)]),
      toolResult('show_chart', '', { ...result, toolCallId: `call-${index}` }),
      index < calls.length - 1 ? assistant(writer.paragraph()) : ending('ENDOFCHARTS'),
    ]);
    return chat(turns, 'ENDOFCHARTS');
  },

  toolCalls: (count, seed) => toolTurn(count, seed, (writer) => writer.paragraph()),

  artifacts: (count, seed) =>
    toolTurn(count, seed, (writer, id) => {
      const rows = times(20, (index) => [String(index), writer.words(2), String(writer.between(1, 9999))]);
      const artifact = {
        id,
        fileName: `${id}.csv`,
        totalRows: 5000,
        sizeBytes: 1e5,
        columns: ['id', 'route', 'calls'],
        previewRows: 20,
      };
      return JSON.stringify({ artifact, rows, previewTruncated: true });
    }),
};
