export default {
  'query.editor': 'Requête SQL',
  'query.columns': 'Insérer un nom de colonne',
  'query.hint': 'Le fichier entier est la table « {name} ». Ctrl+Entrée ou ⌘+Entrée exécute la requête.',
  'query.run': 'Exécuter',
  'query.stop': 'Arrêter',
  'query.running': 'Requête en cours…',
  'query.empty': 'Exécutez une requête pour voir ses lignes ici.',
  'query.over': 'SQL sur {names}',
  'query.note.total':
    'La ligne {row} semble être un total et est exclue. La table with_total.data contient toutes les lignes.',
  'query.note.misfits':
    'Les cellules de « {column} » qui ne correspondent pas à son type valent NULL : {count}, par exemple « {example} ».',
  'query.note.ambiguous':
    '« {column} » est ici du texte, car « {example} » peut se lire de deux façons. Choisissez son type dans le tableau.',
  'query.note.rounded': '« {column} » a plus de chiffres que SQL ne peut en contenir : ses valeurs sont arrondies.',
  'query.note.offset': '« {column} » contient les heures locales telles qu’écrites, sans leur fuseau.',
  'query.note.utc': '« {column} » a plusieurs fuseaux horaires : ses valeurs sont converties en UTC.',
  'query.error.time': 'La requête a pris trop de temps et a été arrêtée.',
  'query.error.memory': 'La requête demande plus de mémoire que permis. Filtrez ou agrégez plus tôt.',
  'query.error.engine': 'Le moteur SQL n’a pas pu être chargé.',
};
