openapi: 3.1.0
info: { title: A small lender, version: '1' }
paths:
  /loans/{loanId}:
    parameters:
      - $ref: '#/components/parameters/loanId'
    get:
      operationId: getLoan
      summary: One loan
      responses:
        200:
          description: The loan
          content:
            application/json:
              schema: { $ref: '#/components/schemas/Loan' }
              examples:
                usual:
                  value:
                    { id: 7, principal: 15000.5, feeRate: 2.5, dueOn: '2027-01-31', closedOn: null, stray: 1 }
    put:
      operationId: loanDetails
      parameters:
        - { name: command, in: query, required: true, schema: { type: string } }
      requestBody:
        content:
          application/json:
            schema: { $ref: '#/components/schemas/Loan' }
      responses: { 204: { description: Saved } }
    head:
      responses: { 200: { description: It exists } }
  /rates:
    get:
      security: []
      responses:
        200:
          description: In an envelope
          content:
            application/json:
              schema:
                properties:
                  code: { type: string }
                  data:
                    { type: array, items: { properties: { feeAmount: { type: integer, examples: [100] } } } }
  /statements:
    get:
      responses: { 200: { description: A file, content: { application/pdf: {} } } }
    post:
      requestBody:
        content:
          multipart/form-data:
            schema: { properties: { note: { type: string }, scan: { type: string, format: binary } } }
      responses: { 200: { $ref: 'https://api.lender.example/common.yaml#/Ok' } }
components:
  parameters:
    loanId: { name: loanId, in: path, required: true, schema: { type: integer } }
  schemas:
    Record:
      properties:
        id: { type: integer, readOnly: true }
    Loan:
      allOf:
        - $ref: '#/components/schemas/Record'
        - required: [principal]
          properties:
            principal: { type: number }
            feeRate: { type: number }
            branchId: { type: integer }
            dueOn: { type: string, format: date }
            closedOn: { type: [string, 'null'], format: date }
            guarantor:
              anyOf: [{ $ref: '#/components/schemas/Person' }, { type: 'null' }]
            replaces: { $ref: '#/components/schemas/Loan' }
    Person:
      allOf:
        - $ref: '#/components/schemas/Record'
        - properties:
            name: { type: string }
            loans: { type: array, items: { $ref: '#/components/schemas/Loan' } }
