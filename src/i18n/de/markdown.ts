export default {
  'markdown.code': 'Code',
  'markdown.copied': 'Kopiert',
  'markdown.copyCode': 'Code kopieren',
  'markdown.copyFailed': 'Kopieren fehlgeschlagen',
  'markdown.imageFailed': 'Das Bild von {host} wurde nicht geladen. Erneut versuchen',
  'markdown.loadImage': 'Bild von {host} laden',
  'markdown.table': 'Tabelle',
  'markdown.taskDone': 'Erledigt',
  'markdown.taskOpen': 'Offen',
};
