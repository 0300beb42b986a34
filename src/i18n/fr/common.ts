export default {
  'common.cancel': 'Annuler',
  'common.close': 'Fermer',
  'common.copied': 'Copié',
  'common.copy': 'Copier',
  'common.copyFailed': 'Échec de la copie',
  'common.delete': 'Supprimer',
  'common.dismiss': 'Ignorer',
  'common.loading': 'Chargement…',
  'common.retry': 'Réessayer',
  'common.save': 'Enregistrer',
};
