export default {
  'attachments.list': 'Pièces jointes',
  'attachments.preview': 'Aperçu de {name}',
  'attachments.remove': 'Retirer {name}',
  'attachments.uploading': 'Envoi…',
  'attachments.reading': 'Lecture…',
  'attachments.rows': { one: '{count} ligne · {size}', other: '{count} lignes · {size}' },
  'attachments.scaled': '{size} · réduite à l’envoi',
  'attachments.textOnly': '{size} · texte seul',
  'attachments.asSent': 'Voici le texte que reçoit le modèle.',
  'attachments.readAgain': 'Relire',
  'attachments.unsupported':
    'Le fichier {name} n’est pas pris en charge. Joignez une image ou un fichier texte, CSV, PDF, DOCX, XLSX ou PPTX.',
  'attachments.unreadable':
    'Impossible de lire {name}. Le fichier est peut-être endommagé, ou son extension est incorrecte.',
  'attachments.no-reader':
    '{name} n’a pas été joint, car son module de lecture ne s’est pas chargé. Vérifiez votre connexion.',
  'attachments.encrypted':
    '{name} est protégé par un mot de passe ou dans un ancien format. Enregistrez une copie non protégée.',
  'attachments.empty': '{name} est vide.',
  'attachments.no-text':
    '{name} ne contient pas de texte. S’il s’agit d’un scan, joignez ses pages sous forme d’images.',
  'attachments.no-cells': '{name} ne contient aucune cellule remplie.',
  'attachments.font':
    '{name} utilise une police dont le texte ne peut pas être extrait. Imprimez-le dans un nouveau PDF ou joignez des images.',
  'attachments.too-many': '{name} n’a pas été joint. Un message accepte jusqu’à {limit} fichiers.',
  'attachments.too-large': '{name} est trop volumineux. La limite pour ce type de fichier est de {size}.',
  'attachments.too-long': '{name} contient plus de {limit} caractères, ce qui dépasse la capacité du modèle.',
  'attachments.too-many-cells':
    '{name} contient plus de {limit} cellules. Enregistrez-le en CSV, qui n’a pas cette limite.',
  'attachments.too-many-sheets':
    '{name} a plus de {limit} feuilles. Joignez une copie avec celles dont vous avez besoin.',
  'attachments.too-many-pixels': '{name} dépasse {limit} mégapixels.',
  'attachments.unpacks-too-large': 'Une fois décompressé, {name} dépasse la limite de {size}.',
  'attachments.too-slow': 'La lecture de {name} a pris plus de {limit} secondes. Joignez-en une plus petite partie.',
  'attachments.no-images': '{name} n’a pas été joint, car {model} ne lit pas les images.',
  'attachments.not-uploaded': 'Impossible d’envoyer {name}. {cause}',
  'attachments.not-stored':
    'Impossible de stocker {name} dans ce navigateur. Le stockage est peut-être plein ou désactivé.',
  'attachments.encoding':
    '{name} n’est pas un texte {encoding}. Choisissez l’encodage dans lequel il a été enregistré.',
  'attachments.delimiter': '{name} peut être découpé en colonnes de plusieurs façons. Choisissez son séparateur.',
  'attachments.header': 'Impossible de savoir quelle ligne de {name} contient les noms de colonnes. Choisissez-en une.',
  'attachments.century':
    'L’année de « {value} » dans la colonne « {column} » de {name} a deux chiffres. Choisissez la période que couvre la colonne.',
  'attachments.footer':
    'La ligne {row} de {name} ressemble à un total ou à une note : « {value} ». Indiquez s’il s’agit de données.',
  'attachments.decimal':
    'Dans {name}, « {value} » dans la colonne « {column} » peut se lire de plusieurs façons. Choisissez-en une.',
  'attachments.date-order':
    'Dans {name}, la date « {value} » dans la colonne « {column} » peut se lire de plusieurs façons. Choisissez-en une.',
  'attachments.quotes': 'Dans {name}, un guillemet de la ligne {row} est mal placé ou n’est pas refermé.',
  'attachments.long-row':
    'La ligne {row} de {name} compte {cells} cellules, contre {columns} pour l’en-tête. Mettez entre guillemets toute cellule qui contient le séparateur.',
  'attachments.huge-row': 'La ligne {row} de {name} dépasse {limit} caractères.',
  'attachments.too-wide': '{name} compte plus de {limit} colonnes.',
  'attachments.choose': 'Mode de lecture de {name}',
  'attachments.comma': 'Virgule',
  'attachments.semicolon': 'Point-virgule',
  'attachments.tab': 'Tabulation',
  'attachments.pipe': 'Barre verticale',
  'attachments.oneColumn': 'Aucun : une seule colonne',
  'attachments.headerRow': 'Ligne {row} : {cells}',
  'attachments.noHeader': 'Aucune : toutes les lignes sont des données',
  'attachments.decimalComma': 'Virgule décimale (1.234,5)',
  'attachments.decimalPoint': 'Point décimal (1,234.5)',
  'attachments.asWritten': 'Lire cette colonne comme du texte',
  'attachments.order.dmy': 'Jour en premier (31/12/2030)',
  'attachments.order.mdy': 'Mois en premier (12/31/2030)',
  'attachments.order.ymd': 'Année en premier (2030-12-31)',
  'attachments.inAllColumns': '{answer}, dans les {count} colonnes concernées',
  'attachments.dropFooter': 'Terminer le tableau avant la ligne {row}',
  'attachments.keepFooter': 'Conserver toutes les lignes',
  'attachments.plainQuotes': 'Traiter les guillemets comme du texte',
  'attachments.keepExtraCells': 'Placer les cellules en trop dans de nouvelles colonnes',
  'attachments.western': 'Europe occidentale',
  'attachments.centralEuropean': 'Europe centrale',
};
