import { child, children, isOn, valueAt, type XmlElement } from '../office/xml.js';

interface Field {
  instruction: string;
  hasResult: boolean;
}

/** What a form's checkbox or list shows, which is not written as text. */
function formValue(data?: XmlElement): string {
  const box = child(data, 'checkBox');
  if (box) return isOn(child(box, 'checked') ?? child(box, 'default')) ? '☒' : '☐';
  const list = child(data, 'ddList');
  const chosen = Number(valueAt(list, 'result') ?? valueAt(list, 'default') ?? 0);
  return children(list, 'listEntry')[chosen]?.attributes.val ?? '';
}

/** What follows a field's result: a link's address, or the words on a button. */
export function afterField(instruction = ''): string {
  const address = /^\s*HYPERLINK\s+"([^"]+)"/i.exec(instruction)?.[1];
  return address ? ` (${address})` : (/^\s*(?:MACRO|GOTO)BUTTON\s+\S+\s+(.*)/i.exec(instruction)?.[1]?.trim() ?? '');
}

/** Follows fields whose instruction and result are spread over runs. They can nest, and span paragraphs. */
export class Fields {
  readonly #open: Field[] = [];

  /** Text here is not shown, because it only feeds an instruction. */
  get inInstruction(): boolean {
    return this.#open.some(({ hasResult }) => !hasResult);
  }

  instruct(text: string): void {
    const field = this.#open.at(-1);
    if (field) field.instruction += text;
  }

  /** Takes the mark that begins, divides or ends a field, and returns any text that shows in its place. */
  pass(mark: XmlElement): string {
    const { fldCharType } = mark.attributes;
    if (fldCharType === 'end') return afterField(this.#open.pop()?.instruction);
    const field = this.#open.at(-1);
    if (fldCharType === 'begin') this.#open.push({ instruction: '', hasResult: false });
    else if (field) field.hasResult = true;
    return formValue(child(mark, 'ffData'));
  }

  /** A field that never reaches its result must not hide the rest of the document. */
  endParagraph(): void {
    for (const field of this.#open) field.hasResult = true;
  }
}
