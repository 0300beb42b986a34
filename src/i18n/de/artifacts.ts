export default {
  'artifacts.title': 'Dateien',
  'artifacts.collapse': 'Dateien ausblenden',
  'artifacts.expand': 'Dateien anzeigen: {count}',
  'artifacts.resize': 'Breite des Dateibereichs ändern',
  'artifacts.empty': 'Noch keine Dateien',
  'artifacts.emptyHint': 'Abfrageergebnisse erscheinen hier als CSV-Dateien.',
  'artifacts.loadFailed':
    'Dieser Teil der Seite konnte nicht geladen werden. Prüfen Sie die Verbindung und laden Sie die Seite neu.',
  'artifacts.new': 'Neu',
  'artifacts.rows': { one: '{count} Zeile', other: '{count} Zeilen' },
  'artifacts.expires': 'Läuft am {date} ab',
  'artifacts.expired': 'Abgelaufen am {date}',
  'artifacts.preview': 'Vorschau',
  'artifacts.previewFile': 'Vorschau von {name}',
  'artifacts.showFileInChat': 'Im Chat anzeigen: {name}',
  'artifacts.cutBadge': 'Gekürzt',
  'artifacts.cut': 'Diese Datei ist gekürzt: Das Ergebnis hatte mehr Zeilen, als der Server zulässt.',
  'artifacts.table': 'Zeilen von {name}',
  'artifacts.noRows': 'Das Ergebnis enthält keine Zeilen.',
  'artifacts.range': 'Zeilen {first}–{last}',
  'artifacts.rangeOf': 'Zeilen {first}–{last} von {total}',
  'artifacts.previousPage': 'Vorherige Seite',
  'artifacts.nextPage': 'Nächste Seite',
  'artifacts.someColumns': 'Erste {shown} von {total} Spalten',
  'artifacts.endOfPages':
    'Hier lassen sich keine weiteren Zeilen anzeigen. Den Rest finden Sie in der Vorschau oder im Download.',
  'artifacts.download': 'Herunterladen',
  'artifacts.downloadFile': '{name} herunterladen',
  'artifacts.downloading': '{name} wird heruntergeladen',
  'artifacts.cancelDownload': 'Download von {name} abbrechen',
  'artifacts.progress': '{received} von {total}',
  'artifacts.saveAs': 'Speichern unter…',
  'artifacts.tooLargeToHold':
    'Der Browser hat keinen Platz für diese Datei. Speichern Sie sie direkt auf dem Datenträger.',
  'artifacts.error.signed-out': 'Sie sind abgemeldet. Melden Sie sich an und versuchen Sie es erneut.',
  'artifacts.error.gone': 'Diese Datei ist nicht mehr verfügbar. Führen Sie die Abfrage erneut aus.',
  'artifacts.error.network': 'Der Server ist nicht erreichbar. Prüfen Sie die Netzwerkverbindung.',
  'artifacts.error.redirect':
    'Der Server hat mit einer Weiterleitung geantwortet. Sie wurde zum Schutz Ihrer Anmeldung abgelehnt.',
  'artifacts.error.incomplete':
    'Der Download war unvollständig, daher wurde nichts gespeichert. Prüfen Sie die Netzwerkverbindung.',
  'artifacts.error.altered':
    'Die empfangenen Daten sind nicht die Originaldatei, daher wurde nichts gespeichert. Vielleicht hat ein Proxy sie verändert.',
  'artifacts.error.server': 'Der Server konnte diese Datei nicht bereitstellen.',
  'artifacts.error.no-space':
    'Der Browser hat keinen Platz für diese Datei. Geben Sie Speicherplatz frei oder verlassen Sie den privaten Modus.',
};
