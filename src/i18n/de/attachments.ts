export default {
  'attachments.list': 'Anhänge',
  'attachments.preview': 'Vorschau von {name}',
  'attachments.remove': '{name} entfernen',
  'attachments.uploading': 'Wird hochgeladen…',
  'attachments.reading': 'Wird gelesen…',
  'attachments.rows': { one: '{count} Zeile · {size}', other: '{count} Zeilen · {size}' },
  'attachments.scaled': '{size} · verkleinert gesendet',
  'attachments.textOnly': '{size} · nur Text',
  'attachments.asSent': 'Diesen Text erhält das Modell.',
  'attachments.readAgain': 'Neu einlesen',
  'attachments.unsupported':
    '{name} wird nicht unterstützt. Hängen Sie ein Bild oder eine Text-, CSV-, PDF-, DOCX-, XLSX- oder PPTX-Datei an.',
  'attachments.unreadable':
    '{name} konnte nicht gelesen werden. Die Datei ist womöglich beschädigt oder hat die falsche Endung.',
  'attachments.no-reader':
    '{name} wurde nicht angehängt, weil das Lesemodul nicht geladen wurde. Prüfen Sie die Verbindung.',
  'attachments.encrypted':
    '{name} ist passwortgeschützt oder hat ein altes Format. Speichern Sie eine ungeschützte Kopie.',
  'attachments.empty': '{name} ist leer.',
  'attachments.no-text': '{name} enthält keinen Text. Falls es ein Scan ist, hängen Sie die Seiten als Bilder an.',
  'attachments.no-cells': '{name} enthält keine Zelle mit einem Wert.',
  'attachments.font':
    '{name} verwendet eine Schrift, deren Text sich nicht auslesen lässt. Drucken Sie die Datei als neues PDF oder hängen Sie Bilder an.',
  'attachments.too-many': '{name} wurde nicht angehängt. Pro Nachricht sind bis zu {limit} Dateien möglich.',
  'attachments.too-large': '{name} ist zu groß. Die Grenze für diesen Dateityp liegt bei {size}.',
  'attachments.too-long': '{name} enthält mehr als {limit} Zeichen und damit mehr, als das Modell verarbeiten kann.',
  'attachments.too-many-cells':
    '{name} enthält mehr als {limit} Zellen. Speichern Sie die Datei als CSV; dafür gilt diese Grenze nicht.',
  'attachments.too-many-sheets':
    '{name} hat mehr als {limit} Blätter. Hängen Sie eine Kopie mit den benötigten Blättern an.',
  'attachments.too-many-pixels': '{name} hat mehr als {limit} Megapixel.',
  'attachments.unpacks-too-large': '{name} überschreitet entpackt die Grenze von {size}.',
  'attachments.too-slow':
    'Das Lesen von {name} hat länger als {limit} Sekunden gedauert. Hängen Sie einen kleineren Teil an.',
  'attachments.no-images': '{name} wurde nicht angehängt, weil {model} keine Bilder lesen kann.',
  'attachments.not-uploaded': '{name} konnte nicht hochgeladen werden. {cause}',
  'attachments.not-stored':
    '{name} konnte in diesem Browser nicht gespeichert werden. Der Speicher ist womöglich voll oder deaktiviert.',
  'attachments.encoding':
    '{name} ist kein {encoding}-Text. Wählen Sie die Codierung, in der die Datei gespeichert wurde.',
  'attachments.delimiter': '{name} lässt sich auf mehrere Arten in Spalten teilen. Wählen Sie das Trennzeichen.',
  'attachments.header': 'Es ist unklar, welche Zeile von {name} die Spaltennamen enthält. Wählen Sie eine aus.',
  'attachments.century':
    'Das Jahr von „{value}“ in der Spalte „{column}“ von {name} ist zweistellig. Wählen Sie den Zeitraum der Spalte.',
  'attachments.footer':
    'Zeile {row} von {name} sieht nach einer Summe oder Anmerkung aus: „{value}“. Wählen Sie, ob sie zu den Daten gehört.',
  'attachments.decimal':
    'In {name} lässt sich „{value}“ in der Spalte „{column}“ auf mehrere Arten lesen. Wählen Sie eine aus.',
  'attachments.date-order':
    'In {name} lässt sich das Datum „{value}“ in der Spalte „{column}“ auf mehrere Arten lesen. Wählen Sie eine aus.',
  'attachments.quotes': 'In {name} steht in Zeile {row} ein Anführungszeichen falsch oder wird nicht geschlossen.',
  'attachments.long-row':
    'Zeile {row} von {name} hat {cells} Zellen, die Kopfzeile aber {columns}. Setzen Sie Zellen, die das Trennzeichen enthalten, in Anführungszeichen.',
  'attachments.huge-row': 'Zeile {row} von {name} ist länger als {limit} Zeichen.',
  'attachments.too-wide': '{name} hat mehr als {limit} Spalten.',
  'attachments.choose': 'Wie {name} gelesen wird',
  'attachments.comma': 'Komma',
  'attachments.semicolon': 'Semikolon',
  'attachments.tab': 'Tabulator',
  'attachments.pipe': 'Senkrechter Strich',
  'attachments.oneColumn': 'Keines: nur eine Spalte',
  'attachments.headerRow': 'Zeile {row}: {cells}',
  'attachments.noHeader': 'Keine: alle Zeilen sind Daten',
  'attachments.decimalComma': 'Komma als Dezimalzeichen (1.234,5)',
  'attachments.decimalPoint': 'Punkt als Dezimalzeichen (1,234.5)',
  'attachments.asWritten': 'Diese Spalte als Text lesen',
  'attachments.order.dmy': 'Tag zuerst (31/12/2030)',
  'attachments.order.mdy': 'Monat zuerst (12/31/2030)',
  'attachments.order.ymd': 'Jahr zuerst (2030-12-31)',
  'attachments.inAllColumns': '{answer}, in allen {count} solchen Spalten',
  'attachments.dropFooter': 'Tabelle vor Zeile {row} beenden',
  'attachments.keepFooter': 'Alle Zeilen behalten',
  'attachments.plainQuotes': 'Anführungszeichen als Text behandeln',
  'attachments.keepExtraCells': 'Überzählige Zellen in neue Spalten übernehmen',
  'attachments.western': 'Westeuropäisch',
  'attachments.centralEuropean': 'Mitteleuropäisch',
};
