// What the document tools and the panel, which shows a document while it is written, must agree on.

import { mediaTypeOfName } from './extensions.js';

export const WRITE_DOCUMENT = 'write_document';
export const EDIT_DOCUMENT = 'edit_document';

/** Source code comes under any name, so a document is plain text unless its name says more. */
export const documentTypeOf = (fileName: string): string => mediaTypeOfName(fileName) ?? 'text/plain';
