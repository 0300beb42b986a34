export default {
  'common.cancel': 'Abbrechen',
  'common.close': 'Schließen',
  'common.copied': 'Kopiert',
  'common.copy': 'Kopieren',
  'common.copyFailed': 'Kopieren fehlgeschlagen',
  'common.delete': 'Löschen',
  'common.dismiss': 'Ausblenden',
  'common.loading': 'Wird geladen…',
  'common.retry': 'Wiederholen',
  'common.save': 'Speichern',
};
