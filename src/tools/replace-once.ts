import { ToolError } from './tool-error.js';

const LISTED_PLACES = 5;

/** `text` with its one occurrence of `oldText` replaced. Otherwise the error tells the model how to do better. */
export function replaceOnce(text: string, oldText: string, newText: string): string {
  if (oldText === '') throw new ToolError('oldText is empty. To add text, quote what is beside it and repeat that.');
  if (oldText === newText) throw new ToolError('oldText and newText are the same, so nothing would change.');
  // A model writes LF, whatever it has read.
  const isCrlf = text.includes('\r\n') && !/(?<!\r)\n/.test(text);
  const asInFile = (part: string) => (isCrlf ? part.replace(/\r?\n/g, '\r\n') : part);
  const wanted = asInFile(oldText);

  const [first, ...others] = placesOf(wanted, text);
  if (first === undefined) throw new ToolError(`oldText was not found. Nothing was changed. ${hintFor(oldText, text)}`);
  if (others.length > 0) {
    const lines = [first, ...others].map((place) => lineAt(text, place)).join(', ');
    const more = others.length + 1 === LISTED_PLACES ? ' and perhaps others' : '';
    throw new ToolError(
      `oldText occurs more than once, on lines ${lines}${more}. Nothing was changed. ` +
        'Include more of the surrounding text, so that it matches one place.',
    );
  }
  return text.slice(0, first) + asInFile(newText) + text.slice(first + wanted.length);
}

function placesOf(part: string, text: string): number[] {
  const places = [];
  for (let at = text.indexOf(part); at >= 0 && places.length < LISTED_PLACES; at = text.indexOf(part, at + 1)) {
    places.push(at);
  }
  return places;
}

const lineAt = (text: string, place: number) => text.slice(0, place).split('\n').length;

function hintFor(oldText: string, text: string): string {
  const squeezed = (part: string) => part.replace(/\s+/g, '');
  return squeezed(text).includes(squeezed(oldText))
    ? 'The document has it with other spaces or line breaks. Copy it exactly.'
    : 'It must match exactly. Check that `id` is the latest version, and read that with read_artifact.';
}
