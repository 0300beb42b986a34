export default {
  'markdown.code': 'Code',
  'markdown.copied': 'Copié',
  'markdown.copyCode': 'Copier le code',
  'markdown.copyFailed': 'Copie impossible',
  'markdown.imageFailed': 'L’image de {host} ne s’est pas chargée. Réessayer',
  'markdown.loadImage': 'Charger l’image de {host}',
  'markdown.table': 'Tableau',
  'markdown.taskDone': 'Terminé',
  'markdown.taskOpen': 'À faire',
};
