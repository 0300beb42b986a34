import { after } from 'node:test';
import { PGlite } from '@electric-sql/pglite';
import { chatServerContract } from '../../support/chat-server-contract.js';

const database = await PGlite.create();
after(() => database.close());

chatServerContract(() => database);
