export default {
  'query.editor': 'SQL-Abfrage',
  'query.columns': 'Spaltennamen einfügen',
  'query.hint': 'Die ganze Datei ist die Tabelle „{name}“. Strg+Eingabe oder ⌘+Eingabe führt die Abfrage aus.',
  'query.run': 'Ausführen',
  'query.stop': 'Anhalten',
  'query.running': 'Die Abfrage läuft…',
  'query.empty': 'Führen Sie eine Abfrage aus, um hier ihre Zeilen zu sehen.',
  'query.over': 'SQL über {names}',
  'query.note.total':
    'Zeile {row} scheint eine Summe zu sein und wird ausgelassen. Die Tabelle with_total.data enthält alle Zeilen.',
  'query.note.misfits': 'Zellen in „{column}“, die nicht zum Typ passen, sind NULL: {count}, etwa „{example}“.',
  'query.note.ambiguous':
    '„{column}“ ist hier Text, da „{example}“ zwei Lesarten hat. Wählen Sie den Typ in der Tabelle.',
  'query.note.rounded': '„{column}“ hat mehr Stellen, als SQL fasst, und ist gerundet.',
  'query.note.offset': '„{column}“ enthält Ortszeiten wie geschrieben, ohne ihre Zeitzone.',
  'query.note.utc': '„{column}“ hat mehrere Zeitzonen und ist in UTC umgerechnet.',
  'query.error.time': 'Die Abfrage hat zu lange gedauert und wurde angehalten.',
  'query.error.memory': 'Die Abfrage braucht mehr Speicher als erlaubt. Filtern oder gruppieren Sie früher.',
  'query.error.engine': 'Die SQL-Engine konnte nicht geladen werden.',
};
