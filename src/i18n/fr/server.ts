export default {
  'server.reconnecting': 'Reconnexion…',
  'server.tryAgain': 'Réessayer',
  'server.loadingEarlier': 'Chargement des messages précédents…',
  'server.earlierFailed': 'Impossible de charger les messages précédents.',
  'server.unreachable': 'Le serveur est injoignable. Vérifiez votre connexion et réessayez.',
  'server.unavailable': 'Le serveur est momentanément indisponible. Réessayez dans un instant.',
  'server.redirected':
    'Le serveur a redirigé la requête, qui n’a donc pas été transmise. Vous devez peut-être vous reconnecter.',
  'server.unauthorized': 'Votre session a expiré. Reconnectez-vous pour continuer.',
  'server.not-found': 'Cette discussion n’existe plus. Elle a peut-être été supprimée sur un autre appareil.',
  'server.running': 'Une réponse est déjà en cours dans cette discussion.',
  'server.too-many': 'Trop de réponses sont en cours ou en attente. Attendez que l’une se termine, ou arrêtez-la.',
  'server.too-large': 'C’est trop volumineux pour le serveur. Envoyez moins de texte ou moins de fichiers.',
  'server.full': 'Le serveur n’a plus de place pour d’autres fichiers. Supprimez les discussions devenues inutiles.',
  'server.internal': 'Une erreur s’est produite sur le serveur. Réessayez, et signalez-la si elle persiste.',
  'server.failed': 'Cette page ne peut pas exploiter la réponse du serveur.',
  'server.emptyHint': 'Vos discussions sont enregistrées au fur et à mesure, et disponibles sur tous vos appareils.',
  'server.deleteWarning':
    'La discussion « {title} » et ses fichiers seront supprimés pour tous vos appareils. Cette action est irréversible.',
};
