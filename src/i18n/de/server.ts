export default {
  'server.reconnecting': 'Verbindung wird wiederhergestellt…',
  'server.tryAgain': 'Erneut versuchen',
  'server.loadingEarlier': 'Frühere Nachrichten werden geladen…',
  'server.earlierFailed': 'Frühere Nachrichten konnten nicht geladen werden.',
  'server.unreachable': 'Der Server ist nicht erreichbar. Prüfen Sie Ihre Verbindung und versuchen Sie es erneut.',
  'server.unavailable': 'Der Server ist zurzeit nicht verfügbar. Versuchen Sie es gleich noch einmal.',
  'server.redirected':
    'Der Server hat die Anfrage umgeleitet, daher wurde sie nicht weitergesendet. Möglicherweise müssen Sie sich erneut anmelden.',
  'server.unauthorized': 'Sie sind nicht mehr angemeldet. Melden Sie sich erneut an, um fortzufahren.',
  'server.not-found': 'Diesen Chat gibt es nicht mehr. Möglicherweise wurde er auf einem anderen Gerät gelöscht.',
  'server.running': 'In diesem Chat wird bereits eine Antwort geschrieben.',
  'server.too-many':
    'Zu viele Antworten laufen oder sind vorgemerkt. Warten Sie, bis eine fertig ist, oder stoppen Sie sie.',
  'server.too-large': 'Das ist zu groß für den Server. Senden Sie weniger Text oder weniger Dateien.',
  'server.full': 'Auf dem Server ist kein Platz für weitere Dateien. Löschen Sie Chats, die Sie nicht mehr brauchen.',
  'server.internal':
    'Auf dem Server ist ein Fehler aufgetreten. Versuchen Sie es erneut, und melden Sie ihn, falls er wieder auftritt.',
  'server.failed': 'Diese Seite kann die Antwort des Servers nicht verwenden.',
  'server.emptyHint': 'Ihre Chats werden laufend gespeichert und sind auf all Ihren Geräten verfügbar.',
  'server.deleteWarning':
    '„{title}“ und die zugehörigen Dateien werden für alle Ihre Geräte gelöscht. Das lässt sich nicht rückgängig machen.',
};
