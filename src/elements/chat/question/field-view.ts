import { html, nothing } from 'lit';
import { live } from 'lit/directives/live.js';
import { MAX_ANSWER_LENGTH, type Fault } from '../../../chat/questions/answers.js';
import type { Choice, Field } from '../../../chat/questions/question.js';
import type { questionStrings } from '../../../i18n/en/questions.js';
import type { Translate } from '../../../i18n/locale.js';
import { choicesOf, type Input } from './input.js';

interface FieldView {
  field: Field;
  id: string;
  input: Input;
  fault?: Fault;
  change: (next: (current: Input) => Input) => void;
  t: Translate<typeof questionStrings>;
}

const INPUT_TYPES = { number: 'number', integer: 'number', date: 'date' } as const;

function faultText({ field: { type, min = 0, max = 0 }, fault, t }: FieldView): string {
  if (fault === 'missing') return t('question.missing');
  if (fault === 'low' || fault === 'high') {
    const measure = type === 'text' ? 'length' : type === 'choices' ? 'count' : 'value';
    // As it must be typed, with no separator of thousands.
    return t(`question.${fault}.${measure}`, { limit: String(fault === 'low' ? min : max) });
  }
  const hasOwnText = type === 'number' || type === 'integer' || type === 'date' || type === 'json';
  return hasOwnText ? t(`question.invalid.${type}`) : t('question.high.length', { limit: MAX_ANSWER_LENGTH });
}

function choiceList({ field, id, input, change, t }: FieldView, choices: Choice[]): unknown {
  const isMultiple = field.type === 'choices';
  const pick = (position: number) =>
    change(({ picked, text }) => {
      const others = picked.filter((other) => other !== position);
      const wasPicked = others.length < picked.length;
      if (isMultiple) return { picked: wasPicked ? others : [...others, position], text };
      return { picked: wasPicked && !field.required ? [] : [position], text: '' };
    });
  const typeOther = ({ target }: Event) =>
    change(({ picked }) => ({ text: (target as HTMLInputElement).value, picked: isMultiple ? picked : [] }));
  const other = html`
    <input
      class="field"
      dir="auto"
      autocomplete="off"
      aria-label=${t('question.other')}
      placeholder=${t('question.other')}
      .value=${live(input.text)}
      @input=${typeOther}
    />
  `;
  return html`
    <div class="choices" data-type=${field.type}>
      ${choices.map(
        ({ label }, position) => html`
          <label class="choice">
            <input
              type=${isMultiple ? 'checkbox' : 'radio'}
              name=${id}
              .checked=${live(input.picked.includes(position))}
              @click=${() => pick(position)}
            />
            <span dir="auto">${label}</span>
          </label>
        `,
      )}
      ${field.allowsOther ? other : nothing}
    </div>
  `;
}

function textBox({ field: { type, required }, id, input, fault, change }: FieldView, labelId: string): unknown {
  const onInput = ({ target }: Event) => {
    const { value, validity } = target as HTMLInputElement;
    change(() => ({ text: value, picked: [], unreadable: validity.badInput }));
  };
  // The attribute, not the property: writing back half a number or date would wipe it.
  return html`
    <input
      class="field"
      data-type=${type}
      type=${type === 'number' || type === 'integer' || type === 'date' ? INPUT_TYPES[type] : 'text'}
      step=${type === 'number' ? 'any' : nothing}
      dir="auto"
      autocomplete="off"
      aria-labelledby=${labelId}
      aria-describedby="${id}-description ${id}-fault"
      aria-invalid=${fault !== undefined}
      ?required=${required}
      .defaultValue=${input.text}
      @input=${onInput}
    />
  `;
}

/** One field of a question, with its label and what is wrong with it. */
export function fieldView(view: FieldView): unknown {
  const { field, id, fault, t } = view;
  const choices = choicesOf(field, t('question.yes'), t('question.no'));
  const labelId = field.label ? id : 'message';
  const optional = field.required ? nothing : html`<span class="meta">${t('question.optional')}</span>`;
  return html`
    <div
      class="entry"
      role=${choices ? 'group' : nothing}
      aria-labelledby=${choices ? labelId : nothing}
      aria-describedby=${choices ? `${id}-description ${id}-fault` : nothing}
      ?data-faulty=${fault !== undefined}
    >
      ${field.label ? html`<div class="label" id=${id} dir="auto">${field.label} ${optional}</div>` : nothing}
      <div class="meta" id="${id}-description" dir="auto" ?hidden=${!field.description}>${field.description}</div>
      ${choices ? choiceList(view, choices) : textBox(view, labelId)}
      <div class="meta fault" id="${id}-fault" ?hidden=${!fault}>${fault && faultText(view)}</div>
    </div>
  `;
}
