import * as server from 'agent-interface/server';
import * as tools from 'agent-interface/tools';
import { createHandlers } from '../../../../handlers.js';

const handlers = createHandlers({ ...server, ...tools }, './.artifacts');

const answer = async (request, { params }) => handlers[(await params).handler](request);

export { answer as GET, answer as POST };
