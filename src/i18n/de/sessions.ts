export default {
  'sessions.label': 'Chats',
  'sessions.new': 'Neuer Chat',
  'sessions.untitled': 'Unbenannter Chat',
  'sessions.draft': 'Entwurf',
  'sessions.copy': 'Kopie',
  'sessions.search': 'Chats durchsuchen',
  'sessions.found': { one: '{count} Chat gefunden', other: '{count} Chats gefunden' },
  'sessions.searching': 'Suche läuft…',
  'sessions.noMatch': 'Kein Chat enthält „{query}“.',
  'sessions.empty': 'Noch keine gespeicherten Chats',
  'sessions.emptyHint': 'Ihre Chats werden laufend in diesem Browser gespeichert.',
  'sessions.more': 'Mehr anzeigen',
  'sessions.today': 'Heute',
  'sessions.yesterday': 'Gestern',
  'sessions.week': 'Letzte 7 Tage',
  'sessions.actions': 'Aktionen für {title}',
  'sessions.rename': 'Umbenennen',
  'sessions.title': 'Chat-Titel',
  'sessions.exportJson': 'Als JSON exportieren',
  'sessions.exportMarkdown': 'Als Markdown exportieren',
  'sessions.deleteHeading': 'Diesen Chat löschen?',
  'sessions.deleteWarning':
    '„{title}“ und die zugehörigen Dateien werden aus diesem Browser gelöscht. Das lässt sich nicht rückgängig machen.',
  'sessions.import': 'Chat importieren',
  'sessions.import.too-large': '{name} überschreitet die Importgrenze von {limit}.',
  'sessions.import.not-utf8':
    '{name} ist kein UTF-8-Text. Speichern Sie die Datei als UTF-8 und versuchen Sie es erneut.',
  'sessions.import.not-json':
    '{name} ist kein JSON oder unvollständig. Wählen Sie eine Datei aus „Als JSON exportieren“.',
  'sessions.import.not-a-chat': '{name} enthält keinen Chat. Wählen Sie eine Datei aus „Als JSON exportieren“.',
  'sessions.import.newer':
    '{name} stammt aus einer neueren Version dieser App. Laden Sie die Seite neu und versuchen Sie es erneut.',
  'sessions.import.empty': '{name} enthält keine Nachrichten.',
  'sessions.import.bad-message':
    '{name} wurde nicht importiert: Nachricht {position} ist beschädigt oder hat ein anderes Format.',
  'sessions.markdown.user': 'Sie',
  'sessions.markdown.assistant': 'Assistent',
  'sessions.markdown.thinking': 'Gedankengang',
  'sessions.markdown.call': 'Tool-Aufruf: {name}',
  'sessions.markdown.result': 'Ergebnis von {name}',
  'sessions.markdown.failure': 'Fehler von {name}',
  'sessions.markdown.attachment': 'Anhang: {name}',
  'sessions.markdown.error': 'Die Antwort wurde nicht beendet',
  'storage.unavailable': 'Dieser Browser erlaubt der Seite nicht, Daten abzulegen. Daher wird nichts gespeichert.',
  'storage.blocked':
    'Ein anderer Tab blockiert das Speichern. Schließen Sie die anderen Tabs dieser Website oder laden Sie sie neu.',
  'storage.outdated': 'Diese Seite ist älter als Ihre gespeicherten Daten. Laden Sie sie neu, um wieder zu speichern.',
  'storage.quota':
    'Der Browserspeicher ist voll, daher wurde nicht gespeichert. Löschen Sie Chats, die Sie nicht mehr brauchen.',
  'storage.failed': 'Der Browserspeicher hat nicht wie erwartet reagiert. Versuchen Sie es erneut.',
  'storage.not-found': 'Dieser Chat wurde gelöscht.',
  'storage.copied':
    'Dieser Chat wurde in einem anderen Tab geändert. Ihre Version wird daher als eigener Chat gespeichert.',

};
