openapi: 3.1.0
info:
  title: agent-interface artifact protocol
  version: '1'
  description: The two endpoints from which the page reads the files that tools produce.
  license: { name: MIT, identifier: MIT }
servers:
  - url: /agent/artifact
security:
  - hostHeader: []

paths:
  /preview:
    get:
      operationId: previewArtifact
      summary: One page of a table's rows. Needed only for references without a `mediaType`.
      parameters:
        - $ref: '#/components/parameters/id'
        - name: limit
          in: query
          description: The most rows to return. A backend may set another maximum.
          schema: { type: integer, minimum: 1, maximum: 1000, default: 200 }
        - name: offset
          in: query
          description: Rows to skip. A backend may ignore it, and must then not echo it.
          schema: { type: integer, minimum: 0, default: 0 }
      responses:
        '200':
          description: The page. It may hold fewer rows than asked for when they are large.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/Page' }
        '400':
          $ref: '#/components/responses/Error'
          description: A bad `limit` or `offset`, which the message names.
        '401': { $ref: '#/components/responses/Unauthorized' }
        '404': { $ref: '#/components/responses/NotFound' }
        '413':
          $ref: '#/components/responses/Error'
          description: The first row is by itself over the limit on a page's bytes.
        '415':
          $ref: '#/components/responses/Error'
          description: The artifact is not a table.

  /download:
    get:
      operationId: downloadArtifact
      summary: The whole file, or one range of it
      parameters:
        - $ref: '#/components/parameters/id'
        - name: Range
          in: header
          description: One range of the plain file's bytes. A backend may ignore it.
          schema: { type: string, examples: ['bytes=1048576-'] }
        - name: If-Range
          in: header
          description: The `ETag` in its strong form. If it does not match, the whole file is sent.
          schema: { type: string }
        - name: If-None-Match
          in: header
          schema: { type: string }
      responses:
        '200':
          description: The whole file, which may be gzipped.
          headers:
            Content-Disposition:
              description: '`attachment`, with an ASCII `filename` and, if the name needs it, a UTF-8 `filename*`.'
              schema: { type: string }
            Content-Security-Policy:
              description: Keeps a browser from running the file.
              schema: { type: string, examples: ["sandbox; default-src 'none'"] }
            ETag: { $ref: '#/components/headers/ETag' }
            X-Artifact-Size: { $ref: '#/components/headers/X-Artifact-Size' }
            X-Artifact-CRC32: { $ref: '#/components/headers/X-Artifact-CRC32' }
          content:
            text/csv:
              schema: { type: string }
            '*/*': {}
        '206':
          description: The range, never compressed.
          headers:
            Content-Range:
              required: true
              schema: { type: string, examples: ['bytes 1048576-2816399/2816400'] }
            ETag: { $ref: '#/components/headers/ETag' }
            X-Artifact-Size: { $ref: '#/components/headers/X-Artifact-Size' }
            X-Artifact-CRC32: { $ref: '#/components/headers/X-Artifact-CRC32' }
          content:
            text/csv:
              schema: { type: string }
            '*/*': {}
        '304':
          description: '`If-None-Match` matched.'
        '401': { $ref: '#/components/responses/Unauthorized' }
        '404': { $ref: '#/components/responses/NotFound' }
        '416':
          $ref: '#/components/responses/Error'
          description: The range starts past the end.

components:
  securitySchemes:
    hostHeader:
      type: apiKey
      in: header
      name: x-token
      description: An example. The page sends whatever headers or cookies its host sets up.

  parameters:
    id:
      name: id
      in: query
      required: true
      description: The reference's `id`. It is untrusted.
      schema: { type: string }

  headers:
    ETag:
      description: '`"tag"` on the plain file, and `W/"tag"` on a gzipped one.'
      schema: { type: string }
    X-Artifact-Size:
      description: The size in bytes of the whole plain file.
      schema: { type: integer, minimum: 0 }
    X-Artifact-CRC32:
      description: The checksum of the whole plain file.
      schema: { $ref: '#/components/schemas/Crc32' }

  responses:
    Error:
      description: A refusal.
      content: &error
        application/json:
          schema: { $ref: '#/components/schemas/Error' }
    Unauthorized:
      description: No valid credentials.
      content: *error
    NotFound:
      description: The id is unknown, expired, malformed or another scope's. The answer is the same for all.
      content: *error

  schemas:
    Crc32:
      description: CRC-32 as zlib computes it. A download that differs is refused.
      type: string
      pattern: '^[0-9a-fA-F]{8}$'
    Row:
      description: Cells in column order, or keyed by column. Strings keep every digit.
      oneOf:
        - { type: array, items: {} }
        - { type: object }
    Page:
      type: object
      required: [columns, rows]
      properties:
        columns: { type: array, items: { type: string } }
        rows: { type: array, items: { $ref: '#/components/schemas/Row' } }
        totalRows: { type: integer, minimum: 0 }
        offset: { type: integer, minimum: 0, description: Present only if the backend applied it. }
    Error:
      type: object
      required: [error]
      properties:
        error: { type: string }
    ArtifactReference:
      type: object
      required: [id, fileName]
      properties:
        id: { type: string, minLength: 1 }
        fileName: { type: string, minLength: 1 }
        mediaType: { type: string, minLength: 1, default: text/csv, examples: [application/pdf] }
        supersedes: { type: string, minLength: 1, description: The id of the version before this one. }
        totalRows: { type: integer, minimum: 0, description: 'Rows in the file, without the header.' }
        sizeBytes: { type: integer, minimum: 0, description: Exact. A download of another size is refused. }
        crc32: { $ref: '#/components/schemas/Crc32' }
        expiresAt: { type: string, format: date-time, description: When the file stops being served. }
        columns: { type: array, items: { type: string } }
        previewRows: { type: integer, minimum: 0, description: How many rows came with the reference. }
        truncated: { type: boolean, description: The source had more rows than the file holds. }
        formulaGuard: { type: boolean, description: Text that a spreadsheet would run has a leading apostrophe. }
        delimiter: { type: string, default: ',' }
        local: { type: boolean, description: The file is in the browser. A backend never sets it. }
    ToolResultText:
      description: The text of a tool's result. `artifact` must come first, or straight after `resultId`.
      type: object
      required: [artifact]
      properties:
        resultId: { type: string }
        artifact: { $ref: '#/components/schemas/ArtifactReference' }
        note: { type: string, description: For the model. }
        rows: { type: array, items: { $ref: '#/components/schemas/Row' } }
        previewTruncated: { type: boolean, description: The file has more than `rows` shows. }
