import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { describe, it } from 'node:test';
import { Locale } from '../../src/i18n/locale.ts';
import { TRANSLATIONS } from '../../src/i18n/translations.ts';

const folder = new URL('../../src/i18n/en/', import.meta.url);
const areas = await Promise.all(readdirSync(folder).map((name) => import(new URL(name, folder))));
const english = Object.assign({}, ...areas.flatMap(Object.values));

const formsOf = (phrase) => (typeof phrase === 'string' ? [phrase] : Object.values(phrase));
const placeholdersOf = (text) => [...new Set(text.match(/\{\w+\}/g))].sort();
const load = async (lang) => (await TRANSLATIONS[lang]()).default;

const MISPUNCTUATED = {
  de: /["'”]|\.\.\./,
  fr: /["']|\.\.\.|[^\u00a0][:;?!»]( |$)|«[^\u00a0]/,
  zh: /["']|\.\.\.|\p{sc=Han}[,.:;?!()]/u,
};

for (const lang of Object.keys(TRANSLATIONS)) {
  const translation = await load(lang);

  describe(`the translation ${lang}`, () => {
    it('has the keys of English', () => assert.deepEqual(Object.keys(translation).sort(), Object.keys(english).sort()));

    it('has the placeholders of English in every form', () => {
      for (const [key, phrase] of Object.entries(translation)) {
        const expected = placeholdersOf(formsOf(english[key]).at(-1));
        for (const form of formsOf(phrase)) assert.deepEqual(placeholdersOf(form), expected, key);
      }
    });

    it('is punctuated as the language is', () => {
      const faulty = (form) => MISPUNCTUATED[lang.slice(0, 2)].test(form);
      assert.deepEqual(Object.values(translation).flatMap(formsOf).filter(faulty), []);
    });
  });
}

describe('numbers', () => {
  const rows = (locale) => [0, 1, 2, 38263].map((count) => locale.translate(english, 'artifacts.rows', { count }));

  it('choose the plural form and are grouped', async () => {
    assert.deepEqual(rows(new Locale('en', {})), ['0 rows', '1 row', '2 rows', '38,263 rows']);
    assert.deepEqual(rows(new Locale('de', await load('de'))), ['0 Zeilen', '1 Zeile', '2 Zeilen', '38.263 Zeilen']);
    assert.deepEqual(rows(new Locale('fr', await load('fr'))), [
      '0 ligne',
      '1 ligne',
      '2 lignes',
      '38\u202f263 lignes',
    ]);
  });

  it('follow the plural rules of the language that the text is in', () => {
    const count = (locale, count) => locale.translate(english, 'artifacts.rows', { count });
    assert.deepEqual([count(new Locale('ja', {}), 1), count(new Locale('ru', {}), 21)], ['1 row', '21 rows']);
    const polish = { 'artifacts.rows': { one: '{count} wiersz', few: '{count} wiersze', other: '{count} wierszy' } };
    assert.deepEqual(rows(new Locale('pl', polish)).slice(0, 3), ['0 wierszy', '1 wiersz', '2 wiersze']);
  });

  it('give sizes in the units of the language', () => {
    const sizes = ['en', 'de', 'fr'].map((lang) => new Locale(lang, {}).size(2_816_400).replace(/\s/, ' '));
    assert.deepEqual(sizes, ['2.8 MB', '2,8 MB', '2,8 Mo']);
  });
});
