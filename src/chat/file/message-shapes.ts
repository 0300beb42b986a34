// What an imported chat file must look like.
import { isRecord } from '../../shared/checks.js';

type Check = (value: unknown) => boolean;

const isText: Check = (value) => typeof value === 'string';
const isNumber: Check = (value) => typeof value === 'number';
const optional = (check: Check) => (value: unknown) => value === undefined || check(value);
const listOf = (check: Check) => (value: unknown) => Array.isArray(value) && value.every(check);
const shaped = (fields: Record<string, Check>) => (value: unknown) =>
  isRecord(value) && Object.entries(fields).every(([name, check]) => check(value[name]));

const letters = (text: string) =>
  text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^a-z]/g, '');

/**
 * Checks a record by the shape that its `tag` names. Other tags pass, as hosts add roles and pi adds blocks,
 * but not a misspelt or `foreign` one, whose text would be dropped from every request without a word.
 */
function tagged(tag: string, shapes: Record<string, Record<string, Check>>, foreign: string[]): Check {
  const checks = new Map(Object.entries(shapes).map(([name, fields]) => [name, shaped(fields)]));
  const reserved = [...checks.keys(), ...foreign].map(letters);
  return (value) => {
    const name = isRecord(value) && value[tag];
    return typeof name === 'string' && name !== '' && (checks.get(name)?.(value) ?? !reserved.includes(letters(name)));
  };
}

const areBlocks = listOf(
  tagged(
    'type',
    {
      text: { text: isText },
      thinking: { thinking: isText },
      image: { data: isText, mimeType: isText },
      toolCall: { id: isText, name: isText, arguments: isRecord },
    },
    ['tool_use', 'tool_result', 'image_url', 'input_text', 'output_text'],
  ),
);

export const isMessage = tagged(
  'role',
  {
    user: {
      content: (content) => isText(content) || areBlocks(content),
      attachments: optional(listOf(shaped({ name: isText, kind: isText, sizeBytes: isNumber }))),
    },
    assistant: {
      content: areBlocks,
      errorMessage: optional(isText),
      usage: optional(
        shaped({
          input: isNumber,
          output: isNumber,
          cacheRead: isNumber,
          cacheWrite: isNumber,
          cost: optional(shaped({ total: isNumber })),
        }),
      ),
    },
    contextSummary: { summary: isText, firstKeptId: optional(isText), tokensAfter: isNumber },
    toolResult: { toolCallId: isText, toolName: isText, content: optional(areBlocks) },
  },
  ['tool', 'function', 'human', 'model'],
);

export const areFileEntries = listOf(
  shaped({ id: isText, parentId: optional(isText), message: (value) => isNumber(value) || isMessage(value) }),
);

export const arePackedFiles = listOf(
  shaped({ id: isText, gzip: isText, metadata: shaped({ scope: isText, fileName: isText, sizeBytes: isNumber }) }),
);
