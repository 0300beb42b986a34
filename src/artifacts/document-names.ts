// The panel knows these tools by name, to show a document while it is written.

export const WRITE_DOCUMENT = 'write_document';
export const EDIT_DOCUMENT = 'edit_document';
